// Solid surfaces by how directly they face the camera, and transparent ones in orange.
#pragma view match=RenderType
#pragma legend "Solid" color=#ffffff
#pragma legend "Transparent" color=#ff9533

#pragma subshader Opaque Cutout
vec4 shade(Surface s) {
  return vec4(vec3(max(dot(s.normal, s.view), 0.0)), 1.0);
}

#pragma subshader Transparent
#pragma state blend=alpha
vec4 shade(Surface s) {
  return vec4(1.0, 0.3, 0.033, 0.6);
}
