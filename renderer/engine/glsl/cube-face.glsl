// Draws one face of a cube map from a part of an image, or from a panorama.
precision highp float;
in vec2 celadon_targetUv;
out vec4 result;

uniform sampler2D image;
uniform bool isPanorama;
// From the face's own -1..1 coordinates to a direction, and to the image.
uniform mat3 toDirection;
uniform mat3 toImage;

void main() {
  vec3 onFace = vec3(celadon_targetUv * 2.0 - 1.0, 1.0);
  vec3 direction = normalize(toDirection * onFace);
  vec2 panoramaUv = vec2(atan(direction.x, -direction.z) * 0.15915494 + 0.5, acos(direction.y) * 0.31830989);
  result = textureLod(image, isPanorama ? panoramaUv : (toImage * onFace).xy, 0.0);
}
