uniform vec3 celadon_sunDirection;
uniform vec3 celadon_sunColor;
// Ambient light is its average plus a linear change with direction.
uniform vec3 celadon_ambient;
uniform mat3 celadon_ambientSlope;
uniform sampler2D celadon_sky;
uniform vec3 celadon_skyTint;
uniform vec3 celadon_skyShown;
uniform float celadon_skyTurn;

float celadon_bulge = 0.0;

Light mainLight(Surface s) {
  float shadow = celadon_sunShadow(s.position, s.geometricNormal, celadon_sunDirection, s.depth, celadon_bulge);
  return Light(celadon_sunDirection, celadon_sunColor, 1.0, shadow);
}

int additionalLightCount() { return ADDITIONAL_LIGHTS; }

#if ADDITIONAL_LIGHTS > 0
// w of each: 1 / range², or 0 for a directional light; the cone's scale; the cone's offset.
uniform vec4 celadon_lightPositions[ADDITIONAL_LIGHTS];
uniform vec4 celadon_lightAxes[ADDITIONAL_LIGHTS];
uniform vec4 celadon_lightColors[ADDITIONAL_LIGHTS];
#endif

Light additionalLight(int index, Surface s) {
#if ADDITIONAL_LIGHTS > 0
  if (index >= 0 && index < ADDITIONAL_LIGHTS) {
    int slot = clamp(index, 0, ADDITIONAL_LIGHTS - 1);
    vec4 place = celadon_lightPositions[slot];
    vec4 axis = celadon_lightAxes[slot];
    vec4 color = celadon_lightColors[slot];
    vec3 offset = place.xyz - s.position;
    vec3 direction = place.w > 0.0 ? celadon_unit(offset, axis.xyz) : axis.xyz;
    float reach = max(1.0 - dot(offset, offset) * place.w, 0.0);
    float cone = clamp(dot(direction, axis.xyz) * axis.w + color.w, 0.0, 1.0);
    return Light(direction, color.rgb, reach * reach * cone, 1.0);
  }
#endif
  return Light(vec3(0.0, 1.0, 0.0), vec3(0.0), 0.0, 1.0);
}

vec3 ambientLight(vec3 direction) { return max(celadon_ambient + celadon_ambientSlope * direction, 0.0); }
vec3 ambientLight(Surface s) { return ambientLight(s.normal); }

vec2 celadon_panoramaUv(vec3 direction) {
  float around = atan(direction.x, 1e-20 - direction.z) * 0.15915494;
  return vec2(around + 0.5 + celadon_skyTurn, acos(clamp(direction.y, -1.0, 1.0)) * 0.31830989);
}

// The sky as it is seen, or without one the ambient light.
vec3 skyColor(vec3 direction) {
  return textureLod(celadon_sky, celadon_panoramaUv(direction), 0.0).rgb * celadon_skyShown;
}

// The sky as it lights the scene, at the ambient light's strength. `blur` runs from 0 to 1.
vec3 skyLight(vec3 direction, float blur) {
  float levels = log2(float(textureSize(celadon_sky, 0).y));
  vec3 sharp = textureLod(celadon_sky, celadon_panoramaUv(direction), sqrt(blur) * max(levels - 2.0, 0.0)).rgb;
  return mix(sharp * celadon_skyTint, ambientLight(direction), blur * blur);
}
