// Steps that stay antialiased at any zoom.

/// How much `value` changes across an antialiased edge, which is a little over one pixel.
float edgeWidth(float value) {
  return max(1.7 * length(vec2(dFdx(value), dFdy(value))), 1e-6);
}

/// 0 below `edge` and 1 above it, blended over `softness` or one pixel, whichever is wider.
float softStep(float edge, float value, float softness) {
  float halfWidth = 0.5 * max(softness, edgeWidth(value));
  return smoothstep(-halfWidth, halfWidth, value - edge);
}

/// Like `softStep`, but the blend starts at `cutoff`, so a value that rests there gives exactly 0.
float stepFrom(float cutoff, float value, float falloff) {
  return smoothstep(0.0, max(falloff, edgeWidth(value)), value - cutoff);
}

/// Turns the filtered cast shadow into a crisp edge. `softness` 1 leaves it as it is.
float crispShadow(float shadow, float softness) {
  float width = clamp(edgeWidth(shadow), max(softness, 0.05), 1.0);
  return clamp((shadow - 0.5) / width + 0.5, 0.0, 1.0);
}

/// 0 on a flat face, 1 where `normal` turns. A step would flip a whole flat face at once.
float curvedness(Surface s, vec3 normal) {
  vec3 turn = fwidth(normal);
  vec3 travel = fwidth(s.position);
  float radius = modelRadius();
  return smoothstep(0.001, 0.04, dot(turn, turn) * radius * radius / max(dot(travel, travel), 1e-30));
}
