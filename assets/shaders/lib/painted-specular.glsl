// A highlight broken into brush strokes.
#include <celadon/step.glsl>

/// 1 where N equals H, falling to 0 at an angle set by `size`, and negative beyond.
float highlightFalloff(Surface s, vec3 towardsLight, float size) {
  vec3 halfway = towardsLight + s.view;
  float cosine = dot(s.normal, halfway) * inversesqrt(max(dot(halfway, halfway), 1e-8));
  return 1.0 - (1.0 - cosine) / max(0.5 * size * size, 1e-6);
}

/// Scales by `tiling` and turns by `rotation`, in degrees.
mat2 strokeTransform(float tiling, float rotation) {
  float angle = radians(rotation);
  return tiling * mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

/// The stroke texture laid on a model without its UVs, which palette-mapped models do not have to spare.
/// It is projected along the axis that the surface faces most, and follows skinning.
float projectedStrokes(sampler2D strokes, Surface s, mat2 transform) {
  vec3 at = s.restPosition / modelRadius();
  vec3 across = dFdx(at);
  vec3 up = dFdy(at);
  vec3 facing = abs(s.restNormal);
  vec3 u = facing.x > max(facing.y, facing.z) ? vec3(0, 0, 1) : vec3(1, 0, 0);
  vec3 v = facing.y > max(facing.x, facing.z) ? vec3(0, 0, 1) : vec3(0, 1, 0);
  // The projection jumps where the axis changes, so the mip level comes from the position instead.
  float texels = max(length(across), length(up)) * length(transform[0]) * float(textureSize(strokes, 0).x);
  return textureLod(strokes, transform * vec2(dot(at, u), dot(at, v)), log2(max(texels, 1.0))).r;
}

/// Multiplies first and steps afterwards, which rounds the strokes' ends. Where `mask` is 1, a plain blob remains.
float paintedSpecular(float highlight, float strokes, float mask, float softness) {
  return stepFrom(0.3, max(highlight, 0.0) * max(strokes, mask), softness);
}
