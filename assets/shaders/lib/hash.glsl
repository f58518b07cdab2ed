/// Four numbers from 0 to 1 for a cell. Integer arithmetic makes them the same on every GPU.
vec4 cellHash(ivec2 cell, int seed) {
  uint state = uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u + uint(seed) * 0xc2b2ae3du + 0x27d4eb2fu;
  state = (state ^ (state >> 15)) * 0x2c1b3c6du;
  state = (state ^ (state >> 12)) * 0x297a2d39u;
  state ^= state >> 15;
  return vec4((uvec4(state) >> uvec4(0, 8, 16, 24)) & 255u) / 256.0;
}
