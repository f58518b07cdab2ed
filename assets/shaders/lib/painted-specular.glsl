// A highlight broken into brush strokes.
#include <celadon/step.glsl>

/// 1 where N equals H, falling to 0 at an angle set by `size`, and negative beyond.
float highlightFalloff(Surface s, vec3 towardsLight, float size) {
  vec3 halfway = towardsLight + s.view;
  float cosine = dot(s.normal, halfway) * inversesqrt(max(dot(halfway, halfway), 1e-8));
  return 1.0 - (1.0 - cosine) / max(0.5 * size * size, 1e-6);
}

/// Turns coordinates by `rotation`, in degrees.
vec2 turnStrokes(vec2 at, float rotation) {
  vec2 along = vec2(cos(radians(rotation)), sin(radians(rotation)));
  return vec2(dot(at, along), dot(at, vec2(-along.y, along.x)));
}

/// The stroke texture laid on a model without its UVs, which palette-mapped models do not have to spare.
/// Its rows circle the form like contour lines, so they meet where the projection changes side. It follows skinning.
float projectedStrokes(sampler2D strokes, Surface s, float tiling, float rotation) {
  vec3 at = vec3(turnStrokes(s.restPosition.xy, rotation), s.restPosition.z) * (tiling / modelRadius());
  vec3 facing = abs(vec3(turnStrokes(s.restNormal.xy, rotation), s.restNormal.z));
  vec2 uv = facing.y > 0.95 ? at.xz : vec2(facing.x > facing.z ? at.z : at.x, at.y);
  // `uv` jumps where the side changes, so the mip level comes from the position instead.
  float texels = dot(fwidth(at), vec3(0.5)) * float(textureSize(strokes, 0).x);
  return textureLod(strokes, uv, log2(texels + 1e-6)).r;
}

/// Multiplies first and steps afterwards, which rounds the strokes' ends. Where `mask` is 1, a plain blob remains.
float paintedSpecular(float highlight, float strokes, float mask, float softness) {
  return stepFrom(0.3, max(highlight, 0.0) * max(strokes, mask), softness);
}
