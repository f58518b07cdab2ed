// World-space tangents, stored or derived from the UVs, from -1..1 to 0..1.
#pragma view shortcut=5
#pragma legend "+X" color=#ff8080
#pragma legend "+Y" color=#80ff80
#pragma legend "+Z" color=#8080ff
#include <celadon/color.glsl>

uniform int axis; // @param global enum=tangent,bitangent

vec4 shade(Surface s) {
  return vec4(fromDisplay(0.5 + 0.5 * (axis == 0 ? s.tangent : s.bitangent)), 1.0);
}
