// Flat shapes of shade where surfaces meet, for models that have no occlusion map.
#pragma post order=10 placement=beforeTransparent reach=0.3%
#include <celadon/lens.glsl>
#include <celadon/step.glsl>

// Every pixel uses the same pattern of samples, so there is no noise for the steps to turn into specks.
#pragma pass enclosed height=540 reach=2*size%
#pragma pass across height=540 reach=1.2%
#pragma pass smoothed height=540 reach=1.2%

/// How far a surface shades its neighbours, in hundredths of the picture's height at the camera's target.
uniform float size; // @param default=5 range=0.5..12
/// What the deepest shade multiplies the picture by.
uniform vec3 shade; // @param color default=#b8aac8 label="Colour"
/// Deepens each surface's own hue as it darkens, so that skin does not turn grey.
uniform float richness; // @param default=0.5 range=0..1
uniform int steps; // @param default=2 range=1..4
/// How enclosed a place must be for the first step. Each further step takes as much again.
uniform float threshold; // @param default=0.12 range=0.02..0.6
/// From crisp shapes to a smooth gradient.
uniform float softness; // @param default=0 range=0..1
/// Leaves out the materials whose Ink inside is off, such as faces.
uniform bool cleanFaces; // @param default=true

const int SAMPLES = 48;
const float ROWS = 540.0;
// The sine of the least rise that counts, so that the facets of a curved surface do not shade each other.
const float LEAST_RISE = 0.15;

// A point's depth and normal, small enough for half floats, to tell its surface from others by.
vec3 markOf(ScenePoint point) {
  return vec3(point.isSky ? 1000.0 : (point.depth - targetDepth()) / pictureHeightAt(targetDepth()), (point.normal * cameraAxes()).xy);
}

float likeness(vec3 mark, vec3 other) {
  vec3 apart = (other - mark) / vec3(0.03 * (1.0 + abs(mark.x)), 0.6, 0.6);
  float falloff = 1.0 / (1.0 + dot(apart, apart));
  return falloff * falloff * falloff;
}

// x is the share of its sky that a point has lost, and the rest is its mark.
vec4 enclosed(vec2 uv) {
  // Clear of the border between two texels, where rounding would decide.
  ScenePoint point = scenePoint(uv + 0.01 / pictureSize());
  if (point.isSky) return vec4(0.0, markOf(point));
  float heights = 0.01 * size * min(pictureHeightAt(targetDepth()) / pictureHeightAt(point.depth), 2.0);
  float radius = heights * pictureHeightAt(point.depth);
  float lost = 0.0;
  for (int tap = 0; tap < SAMPLES; tap++) {
    // Drawn in towards the middle, since what is close matters most.
    vec2 offset = spiralPoint(tap) * 1.7724539 * sqrt(float(tap + 1)) / float(SAMPLES);
    vec2 at = uv + offset * heightsToUv(heights);
    vec3 towards = (scenePoint(at).fromEye - point.fromEye) / radius;
    float away = length(towards);
    float rise = max(dot(towards, point.normal) / (away + 0.03) - LEAST_RISE, 0.0);
    lost += at == clamp(at, 0.0, 1.0) ? rise * (1.0 - smoothstep(0.7, 1.6, away)) : 0.0;
  }
  return vec4(2.0 * lost / float(SAMPLES), markOf(point));
}

vec4 blurred(Pass source, vec2 uv, vec2 axis) {
  vec4 own = passColor(source, uv);
  int reach = int(ceil(6.0 / ROWS / passPixel(source).y - 0.01));
  vec2 sum = vec2(0.0);
  for (int tap = -reach; tap <= reach; tap++) {
    vec4 other = passColor(source, uv + axis * float(tap) * passPixel(source));
    float away = float(tap) * passPixel(source).y * ROWS / 4.0;
    sum += vec2(other.x, 1.0) * exp(-away * away) * likeness(own.yzw, other.yzw);
  }
  return vec4(sum.x / sum.y, own.yzw);
}

vec4 across(vec2 uv) { return blurred(enclosedPass, uv, vec2(1.0, 0.0)); }
vec4 smoothed(vec2 uv) { return blurred(acrossPass, uv, vec2(0.0, 1.0)); }

// Blends the four nearest pixels of the pass, but only those on the point's own surface.
float enclosureAt(vec2 uv, ScenePoint point) {
  vec2 pixel = passPixel(smoothedPass);
  vec2 place = uv / pixel - 0.5;
  vec3 mark = markOf(point);
  vec2 sum = vec2(0.0, 1e-4);
  for (int corner = 0; corner < 4; corner++) {
    vec2 centre = floor(place) + vec2(corner & 1, corner >> 1);
    vec2 shares = 1.02 - abs(place - centre);
    vec4 found = passColor(smoothedPass, (centre + 0.5) * pixel);
    sum += vec2(found.x, 1.0) * shares.x * shares.y * likeness(mark, found.yzw);
  }
  return sum.x / sum.y;
}

vec4 post(vec2 uv) {
  // Four samples keep the shade's edge smooth where it ends behind another surface.
  float depth = 0.0;
  for (int corner = 0; corner < 4; corner++) {
    vec2 at = uv + (vec2(corner & 1, corner >> 1) - 0.5) * 0.5 / pictureSize();
    ScenePoint point = scenePoint(at);
    float level = enclosureAt(at, point) / threshold;
    float width = max(2.0 * softness, min(edgeWidth(level), 0.5));
    bool isLeftOut = point.isSky || (cleanFaces && !point.inkInside);
    for (int edge = 1; edge <= steps && !isLeftOut; edge++) depth += clamp((level - float(edge)) / width + 0.5, 0.0, 1.0);
  }
  vec4 color = sceneColor(uv);
  vec3 hue = max(color.rgb, 1e-4) / max(max(color.r, color.g), max(color.b, 1e-4));
  return vec4(color.rgb * pow(max(shade * mix(vec3(1.0), hue, richness), 1e-4), vec3(0.25 * depth / float(max(steps, 1)))), color.a);
}
