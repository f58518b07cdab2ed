// Stepped bands along a form's contour.
#include <celadon/step.glsl>

/// 1 where N·V is below `width`. It shrinks to nothing, antialiasing included, as the width does.
float contourBand(Surface s, float width, float softness) {
  float facing = dot(s.geometricNormal, s.view);
  float inside = (width - max(facing, 0.0)) / max(softness, edgeWidth(facing));
  return clamp(inside + 0.5, 0.0, 1.0) * min(8.0 * width, 1.0);
}

/// A band around a backlit form. It widens as the camera faces the light, and is absent with the light behind the camera.
float backlightHalo(Surface s, vec3 towardsLight, float width, float softness) {
  float facingLight = smoothstep(0.1, 0.85, -dot(s.view, towardsLight));
  return contourBand(s, width * facingLight, softness);
}

/// A sliver on the lit silhouette, seen from the side. It tapers towards the terminator and is absent from the front.
float sideShine(Surface s, vec3 towardsLight, float width, float softness) {
  float fromTheSide = 1.0 - smoothstep(0.35, 0.85, dot(s.view, towardsLight));
  float litSide = smoothstep(0.1, 0.75, dot(s.geometricNormal, towardsLight));
  return contourBand(s, width * fromTheSide * litSide, softness);
}
