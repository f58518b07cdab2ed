// A two-tone material. Save this file, and the viewport follows.
#include <celadon/step.glsl>

// @group "Shading"
uniform float edge; // @param default=0.1 range=-1..1 label="Shadow edge"
uniform float softness; // @param default=0 range=0..1
uniform vec3 shadeTint; // @param color default=#8f86b8

vec4 shade(Surface s) {
  Light sun = mainLight(s);
  float lit = softStep(edge, dot(s.normal, sun.direction), softness) * sun.shadow;
  publish("lit", lit); // Now a view, and a row in the pixel probe.
  return vec4(s.albedo * mix(shadeTint, sun.color, lit) + s.emission, s.alpha);
}
