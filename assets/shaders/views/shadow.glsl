// Why a place is dark: it faces away from the main light, or something is in the way.
#pragma view shortcut=S background=#1c1c1c
#include <celadon/step.glsl>

uniform vec3 litColor; // @param global color default=#f2eee4 label="Lit"
uniform vec3 formColor; // @param global color default=#3f6fd8 label="Form shadow"
uniform vec3 castColor; // @param global color default=#e2583e label="Cast shadow"

#pragma legend "Lit" color=litColor
#pragma legend "Form shadow" color=formColor
#pragma legend "Cast shadow" color=castColor

vec4 shade(Surface s) {
  Light sun = mainLight(s);
  float facing = softStep(0.0, dot(s.normal, sun.direction), 0.0);
  return vec4(mix(formColor, mix(castColor, litColor, sun.shadow), facing), 1.0);
}
