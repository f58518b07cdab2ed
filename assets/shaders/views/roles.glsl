// Which objects are foreground and which are background.
#pragma view shortcut=R
#pragma legend "Foreground" color=#ffb347
#pragma legend "Background" color=#4f7fb8
#include <celadon/color.glsl>

vec4 shade(Surface s) {
#ifdef FOREGROUND
  vec3 color = vec3(255.0, 179.0, 71.0) / 255.0;
#else
  vec3 color = vec3(79.0, 127.0, 184.0) / 255.0;
#endif
  return vec4(fromDisplay(color) * (0.5 + 0.5 * abs(dot(s.geometricNormal, s.view))), 1.0);
}
