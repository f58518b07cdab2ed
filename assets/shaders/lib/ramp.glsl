// Gradient lookups, and the signed N·L that drives them.
#include <celadon/step.glsl>

/// Maps N·L from -1..1 to 0..1, so that a ramp can also colour the side that faces away.
float signedLookup(vec3 normal, vec3 towardsLight) {
  return 0.5 + 0.5 * dot(normal, towardsLight);
}

/// The ramp's colour at `at`. Where `shadow` is 0 the lookup goes no higher than `shadowBand`,
/// so that cast shadow and form shadow are one colour.
vec3 shadowedRamp(Ramp ramp, float at, float softness, float shadow, float shadowBand) {
  float narrowest = max(softness, edgeWidth(at));
  vec3 color = ramp.stops[0].rgb;
  for (int stop = 1; stop < CELADON_RAMP_STOPS; stop++) {
    float end = ramp.stops[stop].w;
    float span = (end - ramp.stops[stop - 1].w) * ramp.blend;
    float middle = end - 0.5 * span;
    float passed = clamp((at - middle) / max(span, narrowest) + 0.5, 0.0, 1.0);
    passed = mix(passed * passed * (3.0 - 2.0 * passed), passed, ramp.blend);
    float passedInShadow = clamp((shadowBand - middle) / max(span, 1e-6) + 0.5, 0.0, 1.0);
    color += (ramp.stops[stop].rgb - ramp.stops[stop - 1].rgb) * mix(min(passed, passedInShadow), passed, shadow);
  }
  return color;
}

/// The ramp's colour at `at`, with each step blended over `softness` or one pixel.
vec3 sampleRamp(Ramp ramp, float at, float softness) {
  return shadowedRamp(ramp, at, softness, 1.0, 0.0);
}

/// The colour of the ramp's last stop.
vec3 litColor(Ramp ramp) {
  return ramp.stops[CELADON_RAMP_STOPS - 1].rgb;
}

/// 1 in a patch on the far side of a form. `size` is a share of the ramp.
float coreShadow(float at, float size, float softness) {
  return 1.0 - softStep(size, at, softness);
}
