// The metallic-roughness model of the glTF 2.0 specification, appendix B.

/// Diffuse and specular light from one source. Scaled by π, so that a white light of intensity 1 shows white as white.
vec3 directReflection(Surface s, Light light, vec3 diffuseColor, vec3 f0) {
  vec3 halfway = light.direction + s.view;
  halfway *= inversesqrt(max(dot(halfway, halfway), 1e-8));
  float NoL = max(dot(s.normal, light.direction), 0.0);
  float NoV = max(dot(s.normal, s.view), 1e-3);
  float NoH = max(dot(s.normal, halfway), 0.0);

  // Below this roughness a highlight is smaller than a pixel, and flickers.
  float alpha = max(s.roughness * s.roughness, 0.01);
  float a2 = alpha * alpha;
  float spread = NoH * NoH * (a2 - 1.0) + 1.0;
  float distribution = a2 / (spread * spread);
  float visibility = 0.5 / (NoL * sqrt(NoV * NoV * (1.0 - a2) + a2) + NoV * sqrt(NoL * NoL * (1.0 - a2) + a2));
  vec3 fresnel = mix(f0, vec3(1.0), pow(clamp(1.0 - dot(s.view, halfway), 1e-6, 1.0), 5.0));
  vec3 reflectance = diffuseColor * (1.0 - fresnel) + fresnel * distribution * visibility;
  return reflectance * light.color * NoL * light.attenuation * light.shadow;
}

/// Ambient light and the sky's reflection, with Schlick's Fresnel damped by roughness.
vec3 skyReflection(Surface s, vec3 diffuseColor, vec3 f0) {
  float edge = pow(clamp(1.0 - dot(s.normal, s.view), 1e-6, 1.0), 5.0);
  vec3 fresnel = mix(f0, max(vec3(1.0 - s.roughness), f0), edge);
  return diffuseColor * ambientLight(s) + fresnel * skyLight(reflect(-s.view, s.normal), s.roughness);
}
