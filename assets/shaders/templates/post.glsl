// A vignette. Save this file, and the viewport follows.

uniform float strength; // @param default=0.5 range=0..1
uniform vec3 edgeColor; // @param color default=#1b1630

vec4 post(vec2 uv) {
  vec4 color = sceneColor(uv);
  float edge = smoothstep(0.3, 0.8, distance(uv, vec2(0.5)));
  return vec4(mix(color.rgb, edgeColor, edge * strength), color.a);
}
