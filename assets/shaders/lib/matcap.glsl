/// Where a sphere facing the camera would show this normal. It does not slide as the object crosses the picture.
vec2 matcapUv(Surface s) {
  vec3 right = normalize(cross(cameraAxes()[1], s.view));
  vec3 up = cross(s.view, right);
  return 0.5 + 0.495 * vec2(dot(right, s.normal), -dot(up, s.normal));
}
