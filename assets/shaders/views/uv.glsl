// Texture coordinates in red and green, with a checker in blue that shows stretching. v counts from the image's top.
#pragma view label="UV" shortcut=6
#pragma legend "u = 1" color=#ff0000
#pragma legend "v = 1" color=#00ff00
#pragma legend "Checker" color=#000066
#include <celadon/color.glsl>

uniform int uvSet; // @param global enum=first,second label="UV set"
uniform int squares; // @param global default=16 range=0..128

vec4 shade(Surface s) {
  vec2 uv = uvSet == 0 ? s.uv : s.uv1;
  vec2 square = floor(uv * float(squares));
  return vec4(fromDisplay(vec3(fract(uv), 0.4 * mod(square.x + square.y, 2.0))), 1.0);
}
