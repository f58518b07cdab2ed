// The three terms of the cel shader, before their steps.

/// N·L × attenuation × shadow.
float phongDiffuse(Surface s, Light light) {
  return max(dot(s.normal, light.direction), 0.0) * light.attenuation * light.shadow;
}

/// N·H to the power `smoothness`.
float phongSpecular(Surface s, Light light, float smoothness) {
  vec3 halfway = light.direction + s.view;
  float cosine = dot(s.normal, halfway) * inversesqrt(max(dot(halfway, halfway), 1e-8));
  return pow(clamp(cosine, 1e-6, 1.0), smoothness);
}

/// 1 - N·V to the power 1 / `size`.
float phongFresnel(Surface s, float size) {
  return size > 0.0 ? pow(clamp(1.0 - dot(s.normal, s.view), 1e-6, 1.0), 1.0 / size) : 0.0;
}
