// Haze that deepens with distance, and mist that lies on the ground, coloured by a ramp.
#pragma post order=20 placement=beforeTransparent reach=1
#include <celadon/lens.glsl>
#include <celadon/ramp.glsl>

/// From thin fog at the left to thick fog at the right.
uniform Ramp colors; // @param default="smooth #6fa4e8 0, #aed4f4 0.5, #dceff8 1" label="Colours"
/// Multiplies the colours by the main light's, so that the fog is golden at sunset and dark at night.
uniform float lit; // @param default=1 range=0..1 label="Lit by the sun"
/// The most that the fog hides.
uniform float opacity; // @param default=0.9 range=0..1
/// How much of the fog lies on the sky at and below the horizon, so that far ground melts into it.
uniform float onSky; // @param default=0.3 range=0..1
/// Gives Start, Depth and Mist height in world units, so that they hold however the scene and the camera change.
uniform bool worldUnits; // @param

// @group "Distance"
/// Where the fog begins, in multiples of the distance to the camera's target.
uniform float start; // @param default=1 range=0..4
/// How much further on it hides half of what is there, in multiples of the scene's radius.
uniform float depth; // @param default=1.4 range=0.01..100 log

// @group "Height"
/// How much the mist hides at its level and below.
uniform float mist; // @param default=0.25 range=0..1
/// The height in the world at which the mist is full.
uniform float level; // @param default=0 label="Mist level"
/// It halves with each rise by this much, in multiples of the scene's radius.
uniform float height; // @param default=0.04 range=0.001..100 log label="Mist height"

// From the eye through a pixel, as far as a depth of 1.
vec3 sightThrough(vec2 uv) {
  float spread = (pictureHeightAt(2.0 * targetDepth()) - pictureHeightAt(targetDepth())) / targetDepth();
  return vec3(spread * (uv - 0.5) / heightsToUv(1.0), -1.0);
}

// The share of a surface that the fog hides. `away` is its depth, and `up` its height in the world.
float shareBefore(vec2 uv, float away, float up) {
  float unit = worldUnits ? 1.0 : sceneRadius();
  float begin = start * (worldUnits ? 1.0 : targetDepth());
  // Measured along the line of sight, so that fog does not shift as the camera turns.
  float far = away * length(sightThrough(uv));
  float clear = exp2(-max(far - begin, 0.0) / max(depth * unit, 1e-9));
  float lying = mist * exp2(-max(up - level, 0.0) / max(height * unit, 1e-9));
  // Mist thins out towards the eye, where there is less of it to look through.
  return 1.0 - clear * (1.0 - lying * smoothstep(0.0, 1.0, far / max(1.5 * begin, 1e-9) - 0.33));
}

float shareAt(vec2 uv) {
  ScenePoint point = scenePoint(uv);
  if (point.isSky) return onSky * exp2(-12.0 * max(normalize(cameraAxes() * sightThrough(uv)).y, 0.0));
  return shareBefore(uv, point.depth, point.position.y);
}

// Premultiplied.
vec4 fogOf(float share) {
  return opacity * share * vec4(sampleRamp(colors, share, 0.0) * mix(vec3(1.0), mainLightColor(), lit), 1.0);
}

vec4 celadon_veil(Surface s) {
  return fogOf(shareBefore(s.screenUv, s.depth, s.position.y));
}

vec4 post(vec2 uv) {
  // Four samples keep the edges of near things smooth against the fog behind them.
  vec4 fog = vec4(0.0);
  for (int corner = 0; corner < 4; corner++)
    fog += 0.25 * fogOf(shareAt(uv + (vec2(corner & 1, corner >> 1) - 0.5) * 0.5 / pictureSize()));
  vec4 color = sceneColor(uv);
  return vec4(color.rgb * (1.0 - fog.a) + fog.rgb, color.a);
}
