// Steps that stay antialiased at any zoom.

/// How much `value` changes across an antialiased edge, which is a little over one pixel.
float edgeWidth(float value) {
  return max(1.4 * fwidth(value), 1e-6);
}

/// 0 below `edge` and 1 above it, blended over `softness` or one pixel, whichever is wider.
float softStep(float edge, float value, float softness) {
  return smoothstep(-0.5, 0.5, (value - edge) / max(softness, edgeWidth(value)));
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

/// 0 on a flat face, 1 where `normal` turns across the picture. A step would flip a whole flat face at once.
float curvedness(vec3 normal) {
  float radiansPerPicture = dot(fwidth(normal), vec3(pictureSize().y));
  return clamp(radiansPerPicture * 8.0 - 0.2, 0.0, 1.0);
}
