precision highp float;
in vec2 celadon_targetUv;
out vec4 result;

uniform sampler2D picture;
#ifdef WIPE
uniform sampler2D leftPicture;
uniform float wipe;
#endif
#ifdef SELECTION
uniform sampler2D selection;
#endif
uniform float pixelRatio;

const vec3 SELECTION_COLOR = vec3(1.0, 0.72, 0.3);

vec3 toSrgb(vec3 linear) {
  vec3 shown = clamp(linear, 0.0, 1.0);
  return mix(shown * 12.92, 1.055 * pow(shown, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, shown));
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 color = texelFetch(picture, pixel, 0);
#ifdef WIPE
  if (celadon_targetUv.x < wipe) color = texelFetch(leftPicture, pixel, 0);
#endif
  float alpha = min(color.a, 1.0);
  result = vec4(toSrgb(color.rgb / (alpha > 0.0 ? alpha : 1.0)), alpha);

#ifdef SELECTION
  vec2 reach = 1.5 * pixelRatio / vec2(textureSize(selection, 0));
  float near = texture(selection, celadon_targetUv + reach).r + texture(selection, celadon_targetUv - reach).r;
  reach.x = -reach.x;
  near += texture(selection, celadon_targetUv + reach).r + texture(selection, celadon_targetUv - reach).r;
  result.rgb = mix(result.rgb, SELECTION_COLOR, min(near, 1.0) * (1.0 - texelFetch(selection, pixel, 0).r));
#endif
}
