// World-space normals, from -1..1 to 0..1.
#pragma view shortcut=4
#pragma legend "+X" color=#ff8080
#pragma legend "+Y" color=#80ff80
#pragma legend "+Z" color=#8080ff
#include <celadon/color.glsl>

uniform bool withNormalMap; // @param global default=true label="Normal map"

vec4 shade(Surface s) {
  return vec4(fromDisplay(0.5 + 0.5 * (withNormalMap ? s.normal : s.geometricNormal)), 1.0);
}
