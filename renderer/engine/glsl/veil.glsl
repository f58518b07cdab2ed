// What the early effects lay over a late surface, premultiplied. Views and swatches leave it off.
uniform bool celadon_isVeiled;
vec4 celadon_veils;

void celadon_addVeil(vec4 veil) {
  if (celadon_isVeiled) celadon_veils = celadon_veils * (1.0 - veil.a) + veil;
}

// What lies behind has been through the effects already, so a surface that adds or multiplies only weakens.
vec3 celadon_veil_over(vec3 color) { return color * (1.0 - celadon_veils.a) + celadon_veils.rgb; }
vec3 celadon_veil_additive(vec3 color) { return color * (1.0 - celadon_veils.a); }
vec3 celadon_veil_multiply(vec3 color) { return mix(color, vec3(1.0), celadon_veils.a); }

// The scene as it looks from the surface, so that what shows through water or glass is not veiled twice.
vec4 celadon_unveiled(vec4 color) {
  return vec4(max(color.rgb - celadon_veils.rgb, 0.0) / max(1.0 - celadon_veils.a, 1e-3), color.a);
}
