// Exposure, white balance, contrast and colour, and then a lookup table from a grading program.
#pragma post order=60 reach=0
#include <celadon/color.glsl>
#include <celadon/lut.glsl>

// @group "Light"
/// In stops: each doubles the light.
uniform float exposure; // @param default=0 range=-4..4
/// From cool blue to warm amber.
uniform float warmth; // @param default=0 range=-1..1
/// From green to magenta.
uniform float tint; // @param default=0 range=-1..1
/// About mid grey.
uniform float contrast; // @param default=1 range=0.5..2
/// Eases bright colours towards white, where they would otherwise clip and change hue.
uniform float rollOff; // @param default=0 range=0..1 label="Highlight roll-off"

// @group "Colour"
uniform float saturation; // @param default=1 range=0..2
/// Tints the dark tones, and keeps their brightness.
uniform vec3 shadows; // @param color default=#ffffff
/// Tints the light tones, and keeps their brightness.
uniform vec3 highlights; // @param color default=#ffffff

// @group "Lookup table"
/// A .cube file that takes and gives sRGB or Rec. 709 values.
uniform sampler2D lut; // @param lut label="LUT"
#ifdef HAS_lut
uniform float lutAmount; // @param default=1 range=0..1 label="LUT amount"
#endif

const float MID_GREY = 0.18;

vec3 hueOnly(vec3 color) {
  return (color + 1e-4) / (luminanceOf(color) + 1e-4);
}

// The brightest channel bends away from a straight line at the knee, and never reaches 1.
vec3 rolledOff(vec3 color) {
  float room = 0.5 * rollOff;
  float peak = max(color.r, max(color.g, color.b));
  float over = peak - (1.0 - room);
  if (room <= 0.0 || over <= 0.0) return color;
  float eased = 1.0 - room * room / (over + room);
  return mix(vec3(eased), color * eased / peak, 1.0 / (1.0 + 0.15 * (peak - eased)));
}

vec4 post(vec2 uv) {
  vec4 source = sceneColor(uv);
  vec3 balance = exp2(warmth * vec3(0.5, 0.0, -0.7) + tint * vec3(0.0, -0.4, 0.0));
  vec3 color = max(source.rgb, 0.0) * exp2(exposure) * hueOnly(balance);
  color = MID_GREY * pow(color / MID_GREY, vec3(contrast));
  color *= hueOnly(mix(shadows, highlights, smoothstep(0.15, 0.85, lightnessOf(color))));
  color = rolledOff(max(mix(vec3(luminanceOf(color)), color, saturation), 0.0));
#ifdef HAS_lut
  vec3 shown = toDisplay(color);
  color = fromDisplay(mix(shown, lookUp(lut, shown), lutAmount));
#endif
  return vec4(color, source.a);
}
