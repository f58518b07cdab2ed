// Ambient occlusion, stepped at each material's own threshold.
#pragma view shortcut=9 background=#404854
#pragma legend "Open" color=#ffffff
#pragma legend "Occluded" color=#000000
#include <celadon/color.glsl>
#include <celadon/step.glsl>

uniform bool stepped; // @param global default=true

// These two come from the material. The values here serve those that have none.
uniform float occlusionThreshold; // @param default=0.5 range=0..1
uniform float occlusionSoftness; // @param default=0 range=0..1

vec4 shade(Surface s) {
  float open = softStep(occlusionThreshold, s.occlusion, occlusionSoftness);
  return vec4(stepped ? vec3(open) : fromDisplay(vec3(s.occlusion)), 1.0);
}
