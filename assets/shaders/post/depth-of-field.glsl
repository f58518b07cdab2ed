// Blurs what is nearer or further than the focus, as a lens does. Bright points open into discs.
#pragma post order=40 reach=0.5%
#include <celadon/lens.glsl>

// The blur is gathered at fixed heights, so that it looks and costs the same at any size of picture.
#pragma pass colors height=540 reach=0.1%
#pragma pass sizes height=540 reach=0.3%
#pragma pass near height=270 reach=blur%
#pragma pass gathered height=540 reach=blur%

/// The radius of the blur on the horizon, in hundredths of the picture's height.
uniform float blur; // @param default=1.2 range=0..3
/// In multiples of the distance to the camera's target. Alt-click a surface in the viewport to put the target there.
uniform float focus; // @param default=1 range=0.1..10 log
/// Above 0, it focuses this many world units away, wherever the target is.
uniform float fixedDistance; // @param default=0
/// How far before and behind the focus all stays sharp, as a share of its distance.
uniform float sharpRange; // @param default=0.1 range=0..0.9
/// While you focus: tints what is too near orange, and what is too far blue.
uniform bool showFocus; // @param

const float ROWS = 540.0;

// The blur's radius as a share of the largest, negative before the focus.
float sizeAt(float depth) {
  float sharp = fixedDistance > 0.0 ? fixedDistance : focus * targetDepth();
  // In perspective this is the thin lens's 1 - sharp / depth.
  float off = (depth - sharp) / sharp * pictureHeightAt(sharp) / pictureHeightAt(depth);
  return sign(off) * clamp((abs(off) - sharpRange) / (1.0 - sharpRange), 0.0, 1.0);
}

// An outline stands outside its surface's depth, and has to stay as sharp as that surface.
float sizeAround(vec2 uv, float heights) {
  float depth = sceneDepth(uv);
  for (int corner = 0; corner < 4; corner++) {
    depth = min(depth, sceneDepth(uv + heightsToUv(heights) * (vec2(corner & 1, corner >> 1) * 2.0 - 1.0)));
  }
  return sizeAt(depth);
}

// Multiplied by alpha, so that a clear background adds no colour.
vec4 lightAt(vec2 uv) {
  vec4 color = sceneColor(uv);
  // A comparison with NaN is false, so such a pixel is black.
  return vec4(color.r + color.g + color.b > 0.0 ? clamp(color.rgb, 0.0, 64.0) : vec3(0.0), 1.0) * color.a;
}

vec4 colors(vec2 uv) {
  int taps = int(ceil(0.5 * pictureSize().y / ROWS));
  vec4 sum = vec4(0.0);
  for (int tap = 0; tap < taps * taps; tap++) {
    sum += lightAt(uv + ((vec2(tap % taps, tap / taps) + 0.5) / float(taps) - 0.5) * heightsToUv(1.0 / ROWS));
  }
  return sum / float(taps * taps);
}

vec4 sizes(vec2 uv) {
  return vec4(sizeAround(uv, 0.0019));
}

// The largest radius, in pixels of the passes.
float largest() {
  return 0.01 * blur * min(pictureSize().y, ROWS);
}

// What is before the focus spreads over what is sharp. x is how much of the pixel it covers, and y its radius.
vec4 near(vec2 uv) {
  const float SPACING = 2.0;
  int taps = 1 + int(3.1415927 * largest() * largest() / (SPACING * SPACING));
  vec2 found = vec2(0.0);
  for (int tap = 0; tap < taps; tap++) {
    vec2 offset = SPACING * spiralPoint(tap);
    float radius = -largest() * passColor(sizesPass, uv + offset * passPixel(sizesPass)).x;
    float reaches = clamp(radius - length(offset) + 1.0, 0.0, 1.0) * smoothstep(0.5, 1.5, radius);
    found = vec2(found.x + reaches * SPACING * SPACING / (3.1415927 * max(radius * radius, 1.0)), max(found.y, reaches * radius));
  }
  return vec4(found, 0.0, 0.0);
}

// After Gustafsson, "Bokeh depth of field in a single pass", 2018: a point that does not reach this pixel counts as
// more of what has been found so far, so that sharp things leave no halo.
vec4 gathered(vec2 uv) {
  const float SPACING = 1.25;
  float own = largest() * passColor(sizesPass, uv).x;
  float furthest = max(abs(own), passColor(nearPass, uv).y) + 0.5;
  vec4 mean = passColor(colorsPass, uv);
  int taps = int(3.1415927 * furthest * furthest / (SPACING * SPACING));
  for (int tap = 1; tap < taps; tap++) {
    vec2 offset = SPACING * spiralPoint(tap);
    vec2 at = uv + offset * passPixel(sizesPass);
    // What lies behind this pixel cannot spread over it by more than the pixel's own blur.
    float radius = abs(min(largest() * passColor(sizesPass, at).x, abs(own)));
    float reaches = clamp(radius - length(offset) + 0.5, 0.0, 1.0);
    mean = mix(mean, passColor(colorsPass, at), reaches / float(tap + 1));
  }
  return mean;
}

vec4 post(vec2 uv) {
  float size = sizeAround(uv, 0.0014);
  // In pixels of the passes. A blur finer than those is done here, at the picture's own size.
  float radius = abs(size) * largest();
  float wide = max(smoothstep(1.0, 2.0, radius), smoothstep(0.0, 0.15, passColor(nearPass, uv).x));
  vec4 color = sceneColor(uv);
  if (radius + wide > 0.0) {
    vec2 pixel = passPixel(gatheredPass);
    vec4 fine = vec4(0.0);
    vec4 coarse = vec4(0.0);
    for (int tap = 0; tap < 12 && wide < 1.0; tap++) fine += lightAt(uv + 0.51 * min(radius, 2.0) * spiralPoint(tap) * pixel);
    for (int tap = 0; tap < 4; tap++) coarse += passColor(gatheredPass, uv + (vec2(tap & 1, tap >> 1) - 0.5) * pixel);
    color = mix(fine / 12.0, coarse / 4.0, wide);
    color.rgb /= max(color.a, 1e-6);
  }
  if (showFocus && size != 0.0) color.rgb = mix(color.rgb, size < 0.0 ? vec3(1.0, 0.3, 0.02) : vec3(0.02, 0.15, 1.0), 0.5);
  return color;
}
