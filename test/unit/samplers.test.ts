import { expect, it } from 'vitest';
import { countSamplers } from '#shared/shader/samplers';

it.each([
  [0, 'uniform sampler2D a; uniform float b;', 'b;'],
  [2, 'uniform highp sampler2D a, b, c; uniform samplerCube d;', 'a; d;'],
  [1, 'uniform sampler2D a, b; void unused() { b; } void used(sampler2D any) { a; }', 'used();'],
  [1, 'uniform sampler2D a, b;\n#ifdef OFF\n#define MAP a; b\n#else\n#define MAP b\n#endif\n', 'MAP; // a\n'],
  [12, 'const int N = 3; uniform sampler2D a[N + 1], b[2]; uniform isampler2D[3] c, d;', 'a; b; c; d;'],
  [6, 'struct Pair { sampler2D x, y; vec4 z; }; uniform Pair a, b[2], c;', 'a; b;'],
  [0, 'struct Loop { Loop inner; }; uniform Loop a;', 'a;'],
])('counts %d samplers in %s', (count, declarations, body) => {
  expect(countSamplers(`${declarations}\nvoid main() { ${body} }`)).toBe(count);
});
