// Linear distance along the camera's axis. Transparent objects keep their colour and write no depth.
#pragma view match=RenderType shortcut=1 legend=gradient
#pragma legend "Near" color=#ffffff
#pragma legend "Far" color=#000000
#include <celadon/color.glsl>

#pragma keyword FIT default=on label="Fit to the scene" global
#ifndef FIT
uniform float nearDepth; // @param global default=1 range=0.001..10000 log label="White at"
uniform float farDepth; // @param global default=20 range=0.001..10000 log label="Black at"
#endif
/// Multiplies by the material's colour.
uniform float tint; // @param global default=0 range=0..1

#pragma subshader Opaque Cutout
vec4 shade(Surface s) {
#ifdef FIT
  vec2 range = sceneDepthRange();
#else
  vec2 range = vec2(nearDepth, farDepth);
#endif
  float nearness = clamp((range.y - s.depth) / max(range.y - range.x, 1e-9), 0.0, 1.0);
  return vec4(fromDisplay(vec3(nearness)) * mix(vec3(1.0), s.albedo, tint), 1.0);
}

#pragma subshader Transparent
#pragma state blend=alpha depthWrite=off
vec4 shade(Surface s) {
  return vec4(s.albedo, s.alpha);
}
