// Lays the picture on wet watercolour paper: outlines waver, colours bleed, edges dry dark and the grain shows.
#pragma post reach=3%
#include <celadon/pigment.glsl>

// Fixed heights give the same painting at any size of picture.
#pragma pass flow height=240 reach=0.4%
#pragma pass paint height=400 reach=0.3%
#pragma pass near height=400 reach=0.6%
#pragma pass spread height=120 reach=2%

// @group "Water"
/// How far outlines waver, in thousandths of the picture's height.
uniform float tremor; // @param default=1.3 range=0..8
/// How much colour runs over its edges where the paper is wet. The foreground runs less.
uniform float bleeding; // @param default=0.7 range=0..1
/// Pigment that gathers at the edge of a drying wash.
uniform float edgeDarkening; // @param default=1.2 range=0..3
/// How loosely the sky is washed in.
uniform float skyWash; // @param default=1 range=0..1

// @group "Paper"
uniform vec3 paperColor; // @param color default=#fdfaf1 label="Colour"
uniform float grain; // @param default=0.5 range=0..1
/// In thousandths of the picture's height.
uniform float grainSize; // @param default=5 range=2..16 log
/// The ragged, unpainted border, in thousandths of the picture's height.
uniform float margin; // @param default=28 range=0..200

vec2 pointsToUv(vec2 points) {
  return points * heightsToUv(0.001);
}

// A place on the sky's dome, in points, so that its wash turns with it. Parallel rays borrow a perspective.
vec3 skyPoint(vec2 uv) {
  float growth = pointSize(sceneRadius()) - pointSize(0.0);
  float angle = growth > 0.0 ? growth / sceneRadius() : 0.00063;
  return normalize(cameraAxes() * vec3(pagePoint(uv) * angle, -1.0)) / angle;
}

// The hand's tremor, the wetness and the share of sky. It is fixed to the scene, and so moves with it.
vec4 flow(vec2 uv) {
  ScenePoint point = scenePoint(uv);
  vec4 noise = point.isSky ? steadyNoise(skyPoint(uv), 32.0, 1) : steadyNoise(point.position, 32.0 * pointSize(point.depth), 1);
  float wet = point.isSky ? solidNoise(skyPoint(uv) / 128.0, 1).z : steadyNoise(point.position, 128.0 * pointSize(point.depth), 1).z;
  float care = point.isForeground ? 0.35 : 1.0;
  return vec4(noise.xy * care, smoothstep(-0.3, 1.0, wet) * care, float(point.isSky));
}

// Density, multiplied by alpha so that what is clear lends no colour.
vec4 paint(vec2 uv) {
  vec4 sum = vec4(0.0);
  for (int tap = 0; tap < 9; tap++) {
    vec4 color = sceneColor(uv + pointsToUv(vec2(tap % 3 - 1, tap / 3 - 1)));
    sum += vec4(densityOf(color.rgb), 1.0) * color.a;
  }
  return sum / 9.0;
}

// The mean over a disc, from taps on a sunflower's spiral.
vec4 discOf(Pass source, vec2 uv, float radius, int taps) {
  vec4 sum = vec4(0.0);
  for (int tap = 0; tap < taps; tap++) {
    float angle = 2.39996 * float(tap);
    sum += passColor(source, uv + pointsToUv(vec2(cos(angle), sin(angle)) * radius * sqrt((float(tap) + 0.5) / float(taps))));
  }
  return sum / float(taps);
}

vec4 near(vec2 uv) { return discOf(paintPass, uv, 4.0, 10); }
vec4 spread(vec2 uv) { return discOf(nearPass, uv, 18.0, 24); }

// The height of cold-pressed paper.
float tooth(vec2 page) {
  vec2 at = vec2(dot(page, vec2(0.87, 0.5)), dot(page, vec2(-0.5, 0.87))) / grainSize;
  return 0.8 * sheetNoise(at, 1).x + 0.6 * sheetNoise(page * (1.5 / grainSize), 2).x;
}

vec4 post(vec2 uv) {
  vec2 page = pagePoint(uv);
  float height = tooth(page);
  vec4 water = discOf(flowPass, uv, 6.0, 5);
  vec2 at = uv + pointsToUv(tremor * clamp(water.xy, -2.5, 2.5));
  vec4 color = sceneColor(at);
  vec3 density = densityOf(color.rgb);

  vec4 around = passColor(nearPass, at);
  vec3 excess = max(density - around.rgb, 0.0);
  vec4 far = passColor(spreadPass, at + pointsToUv(2.0 * clamp(water.yx, -2.5, 2.5)));
  vec3 run = far.rgb / max(far.a, 1e-3);
  float wet = clamp(bleeding * water.z * (1.3 + 0.3 * grain * height), 0.0, 1.0);
  density += edgeDarkening * (1.0 - wet) * excess / (0.6 + excess);
  // Paint creeps into the paler wash beside it along the paper's fibres, and so ends in a feathered front.
  vec3 gain = max(run - density, 0.0);
  float front = smoothstep(0.03, 0.1, wet * (gain.r + gain.g + gain.b) + 0.015 * height);
  density += wet * (gain * (0.3 + 0.9 * front) + 0.3 * min(run - density, 0.0));

  // Where the picture is clear there is no sky to wash, only the rim of what is in front of it.
  float sky = skyWash * smoothstep(0.5, 1.0, passColor(flowPass, at).w);
  if (sky > 0.0) {
    vec3 dome = skyPoint(uv);
    vec4 noise = steadyNoise(dome * vec3(1.0, 1.7, 1.0), 256.0, 5);
    // Blooms read as clouds, so they thin out below the horizon, where a model stands and casts its shadow.
    float ground = smoothstep(0.05, 0.4, -normalize(dome).y);
    vec2 bloom = backrun(noise.w + 0.025 * height - 0.45 - 5.0 * ground, 0.06 + smoothstep(-0.2, 1.2, noise.y));
    vec3 wash = 0.85 * settled(washOf(colorOfDensity(density)), noise, 0.34 - 0.16 * ground, 0.14) * (1.0 + 0.4 * bloom.y - 0.8 * bloom.x);
    density = mix(density, wash, sky / (1.0 + 0.3 * density.g));
  }

  vec2 inside = 500.0 * pictureSize() / pictureSize().y - abs(page);
  float brush = 0.22 * sheetNoise(page / 190.0, 3).x + 0.05 * sheetNoise(page / 37.0, 4).x;
  float painted = min(inside.x, inside.y) - margin * (1.0 + brush) + min(margin, 1.1) * height;
  float covered = margin > 0.0 ? smoothstep(0.0, 2.0, painted) : 1.0;
  if (margin > 0.0) density *= covered * (1.0 + 0.4 * edgeDarkening * exp(-max(painted, 0.0) / 5.0));
  // A shadow on a clear background ends at the margin, instead of turning white there.
  float alpha = color.a * mix(covered, 1.0, smoothstep(0.8, 1.0, color.a));

  density *= max(1.0 - 0.09 * grain * height, 0.0);
  float relief = 1.0 + 0.022 * grain * (height - tooth(page + 0.35 * grainSize * vec2(-1.0, 1.0)));
  return vec4(fromDisplay(exp(-density) * toDisplay(paperColor) * relief), alpha);
}
