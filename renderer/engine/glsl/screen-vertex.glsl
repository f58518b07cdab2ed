in vec3 celadon_in_position;
out vec2 celadon_targetUv;

void main() {
  celadon_targetUv = celadon_in_position.xy * 0.5 + 0.5;
  gl_Position = vec4(celadon_in_position.xy, 1.0, 1.0);
}
