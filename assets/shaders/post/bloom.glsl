// A soft glow around whatever is bright.
#pragma post order=50 reach=1%
#include <celadon/color.glsl>

// The bright parts are halved five times, and the sizes are blended on the way back up, after Jimenez, "Next Generation
// Post Processing in Call of Duty: Advanced Warfare", 2014. Fixed heights give the same glow at any size of picture.
#pragma pass bright height=512 reach=0.1%
#pragma pass down256 height=256 reach=0.4%
#pragma pass down128 height=128 reach=0.8%
#pragma pass down64 height=64 reach=1.6%
#pragma pass down32 height=32 reach=3.2%
#pragma pass down16 height=16 reach=6.3%
#pragma pass up32 height=32 reach=6.3%
#pragma pass up64 height=64 reach=3.2%
#pragma pass up128 height=128 reach=1.6%
#pragma pass up256 height=256 reach=0.8%

uniform float strength; // @param default=3.2 range=0..8
/// The brightness at which half of a colour glows. Lit white is about 1, and emission can be more.
uniform float threshold; // @param default=0.8 range=0..4
/// How far below and above the threshold the glow fades in, as a share of it.
uniform float softness; // @param default=0.5 range=0..1
/// Nothing glows below this share of the main light's brightness, so that sunlit skin and walls stay crisp.
uniform float overSun; // @param default=0.95 range=0..2
/// From a tight halo to a haze across a third of the picture's height.
uniform float spread; // @param default=0.68 range=0..1
/// Holds the glow back where all around is bright, as an eye does, so that daylight does not turn milky.
uniform float adaptation; // @param default=0.5 range=0..1
/// Deepens the glow's colour, so that a pale yellow lamp has an amber halo.
uniform float richness; // @param default=0.7 range=0..1
uniform vec3 tint; // @param color default=#ffffff

// Keeps one stray pixel from flooding the picture.
const float BRIGHTEST = 32.0;

float peakOf(vec3 color) {
  return max(color.r, max(color.g, color.b));
}

// One pixel of a picture with this many rows, in uv.
vec2 pixelOf(float rows) {
  return pictureSize().yy / pictureSize() / rows;
}

// The light that glows, and in alpha the brightness that the eye adapts to.
vec4 glowingPart(vec4 color) {
  // A comparison with NaN is false, so such a pixel gives nothing.
  if (!(color.r + color.g + color.b > 0.0)) return vec4(0.0);
  vec3 light = clamp(color.rgb, 0.0, BRIGHTEST);
  float knee = max(threshold * softness, 1e-4);
  float start = max(threshold - knee, overSun * peakOf(mainLightColor()));
  float share = smoothstep(start, start + 2.0 * knee, peakOf(light));
  return vec4(light * mix(vec3(1.0), light / max(peakOf(light), 1e-6), richness) * share, min(luminanceOf(light), 1.0)) * color.a;
}

// Every pixel is looked at, so that a small light neither flickers nor fades in a large picture.
vec4 bright(vec2 uv) {
  int taps = int(ceil(pictureSize().y / 512.0));
  vec4 sum = vec4(0.0);
  for (int y = 0; y < taps; y++) {
    for (int x = 0; x < taps; x++) {
      vec2 within = (vec2(x, y) + 0.5) / float(taps) - 0.5;
      sum += glowingPart(sceneColor(uv + within * pixelOf(512.0)));
    }
  }
  return sum / float(taps * taps);
}

// Weights of 1, 2, 1 in both directions, one pixel of `rows` apart.
vec4 blurred(Pass source, vec2 uv, float rows) {
  vec4 sum = vec4(0.0);
  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= 1; x++) {
      sum += float((2 - abs(x)) * (2 - abs(y))) * passColor(source, uv + vec2(x, y) * pixelOf(rows));
    }
  }
  return sum / 16.0;
}

vec4 down256(vec2 uv) { return blurred(brightPass, uv, 256.0); }
vec4 down128(vec2 uv) { return blurred(down256Pass, uv, 128.0); }
vec4 down64(vec2 uv) { return blurred(down128Pass, uv, 64.0); }
vec4 down32(vec2 uv) { return blurred(down64Pass, uv, 32.0); }
vec4 down16(vec2 uv) { return blurred(down32Pass, uv, 16.0); }

// Mixing rather than adding keeps the amount of light the same at any spread.
vec4 widened(Pass tight, Pass wide, vec2 uv, float wideRows) {
  vec4 around = blurred(wide, uv, wideRows);
  return vec4(mix(passColor(tight, uv).rgb, around.rgb, mix(0.1, 0.95, spread)), around.a);
}

vec4 up32(vec2 uv) { return widened(down32Pass, down16Pass, uv, 16.0); }
vec4 up64(vec2 uv) { return widened(down64Pass, up32Pass, uv, 32.0); }
vec4 up128(vec2 uv) { return widened(down128Pass, up64Pass, uv, 64.0); }
vec4 up256(vec2 uv) { return widened(down256Pass, up128Pass, uv, 128.0); }

vec4 post(vec2 uv) {
  // Two taps across each diagonal hide the corners of the small picture's pixels.
  vec2 corner = 0.5 * pixelOf(256.0);
  vec4 spilt = passColor(up256Pass, uv + corner) + passColor(up256Pass, uv - corner);
  corner.x = -corner.x;
  spilt += passColor(up256Pass, uv + corner) + passColor(up256Pass, uv - corner);
  spilt /= 4.0;
  float gain = strength / (1.0 + adaptation * pow(5.0 * spilt.a, 4.0));
  // It nears white without reaching it, so that a strong glow has no rim where it would clip.
  vec3 glow = 1.0 - exp(-spilt.rgb * tint * gain);

  // Where the picture is clear, the glow is as opaque as it is bright, like an additive material.
  vec4 color = sceneColor(uv);
  float alpha = mix(color.a, 1.0, peakOf(glow));
  return vec4(screenBlend(color.rgb * color.a, glow) / max(alpha, 1e-6), alpha);
}
