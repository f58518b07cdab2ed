// Pen lines at silhouettes, creases and material borders, which swell and thin as a drawn line does.
#pragma post order=30 placement=beforeTransparent reach=0.3*width%
#include <celadon/color.glsl>
#include <celadon/ink.glsl>

#pragma pass crossings reach=1
#pragma pass strokes reach=0.3*width%
#pragma pass rows reach=0.3*width%

// @group "Line"
/// In pixels of a picture 1080 high, at the camera's target. It grows with the picture.
uniform float width; // @param default=3 range=0..16
uniform vec3 lineColor; // @param color default=#241c2b label="Colour"
/// From the line's own colour to a deep shade of the surface that it lies on.
uniform float surfaceColor; // @param default=0.6 range=0..1 label="From surface"
uniform float lineOpacity; // @param default=1 range=0..1 label="Opacity"
/// How many times the line's opacity halves over one scene radius beyond the camera's target, as in fog.
uniform float distanceFade; // @param default=0 range=0..8

// @group "Thickness"
/// Thinner beyond the camera's target and thicker before it. At 1 a line shrinks as its object does.
uniform float followDepth; // @param default=0.6 range=0..1
/// Thinner in the main light and thicker in shade.
uniform float followLight; // @param default=0.5 range=0..1
/// The sway and changing pressure of a hand. It sticks to the scene as the camera turns.
uniform float wobble; // @param default=0 range=0..1

// @group "Where"
/// The least gap between two surfaces that draws a line, as a share of the picture's height.
uniform float threshold; // @param default=0.012 range=0.001..0.5 log label="Depth threshold"
/// The width of a crease's line, as a share of a silhouette's.
uniform float creases; // @param default=0.55 range=0..1
/// Normals that differ by more degrees than this make a crease.
uniform float creaseAngle; // @param default=50 range=5..180
/// The width of the line where two materials meet, as a share of a silhouette's.
uniform float borders; // @param default=0.55 range=0..1 label="Material borders"

InkPen pen() {
  return InkPen(width, threshold, creaseAngle, creases, borders, followDepth, followLight, wobble);
}

vec4 crossings(vec2 uv) { return inkCrossings(uv, pen()); }
vec4 strokes(vec2 uv) { return inkStrokes(crossingsPass, uv, pen()); }
vec4 rows(vec2 uv) { return inkNearest(strokesPass, uv, vec2(1.0, 0.0), pen()); }

vec4 post(vec2 uv) {
  vec4 color = sceneColor(uv);
  vec4 stroke = inkNearest(rowsPass, uv, vec2(0.0, 1.0), pen());
  float coverage = inkCoverage(stroke) * lineOpacity;
  if (coverage <= 0.0) return color;
  float beyond = max(inkOwnerDepth(uv + stroke.xy / pictureSize(), pen()) - targetDepth(), 0.0);
  coverage *= exp2(-distanceFade * beyond / sceneRadius());
  // Multiplied by itself, a colour grows deeper as well as darker.
  vec3 surface = inkSurfaceColor(stroke, uv, pen());
  vec3 deep = 0.16 * surface * surface / max(max(surface.r, surface.g), max(surface.b, 1e-4));
  return inkOver(color, fromDisplay(mix(toDisplay(lineColor), toDisplay(deep), surfaceColor)), coverage);
}
