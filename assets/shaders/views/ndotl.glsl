// The signed cosine between the normal and the main light.
#pragma view label="N·L" shortcut=3 background=#303030 legend=gradient
#pragma legend "−1" color=#ff0000
#pragma legend "0" color=#000000
#pragma legend "+1" color=#0000ff
#include <celadon/color.glsl>

vec4 shade(Surface s) {
  return vec4(signedGradient(dot(s.normal, mainLight(s).direction)), 1.0);
}
