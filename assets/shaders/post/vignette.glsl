// Darkens the picture towards its corners, to hold the eye on the subject.
#pragma post order=70 reach=0
#include <celadon/color.glsl>

uniform float amount; // @param default=0.4 range=0..1
/// What the corners are multiplied by.
uniform vec3 shade; // @param color default=#3a3058 label="Colour"
/// Where it starts and where it is full, from 0 at the middle to 1 at a corner.
uniform vec2 extent; // @param default=0.45,1.2 range=0..1.5
/// From an oval that follows the picture's shape to a circle.
uniform float roundness; // @param default=0.3 range=0..1
/// (0, 0) is the picture's bottom left.
uniform vec2 centre; // @param default=0.5,0.5 range=0..1

vec4 post(vec2 uv) {
  vec2 stretch = mix(vec2(1.0), pictureSize() / pictureSize().y, roundness);
  float away = 2.0 * length((uv - centre) * stretch) / length(stretch);
  float share = amount * smoothstep(extent.x, max(extent.y, extent.x + 1e-3), away);
  vec4 color = sceneColor(uv);
  // Mixed as screen values, so that the fall looks even.
  return vec4(color.rgb * fromDisplay(mix(vec3(1.0), toDisplay(shade), share)), color.a);
}
