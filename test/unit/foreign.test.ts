import fc from 'fast-check';
import { expect, it } from 'vitest';
import { explainErrors } from '#shared/shader/foreign/explain';
import { FOREIGN } from '../support/foreign-shaders';
import { SHADE, shaderFrom } from '../support/shaders';

const messagesOf = (text: string) => shaderFrom(text).problems.map(({ line, message }) => `${line}: ${message}`);

it.each([
  ['shadertoy', '2: this is a Shadertoy shader'],
  ['three', '4: this is a three.js shader'],
  ['old', '4: this is old GLSL'],
  ['godot', '4: this is a Godot shader'],
  ['shaderLab', '1: this is a Unity ShaderLab shader'],
  ['hlsl', '1: this is HLSL'],
  ['modern', '3: this is a whole GLSL program'],
  ['vertex', '4: this is a vertex shader'],
] as const)('says what the %s file is, at its entry function', (name, start) => {
  for (const text of [FOREIGN[name], FOREIGN[name].replaceAll('\n', '\r\n')])
    expect(messagesOf(text)[0].slice(0, start.length)).toBe(start);
});

it('gives both entry functions unless the file tells which it needs', () => {
  const kindsOf = (text: string) => messagesOf(text)[0].match(/For a \w+/g);
  expect(kindsOf(FOREIGN.three)).toEqual(['For a material', 'For a post']);
  expect(kindsOf(FOREIGN.godot)).toEqual(['For a material']);
  for (const text of [FOREIGN.threePost, `#pragma post\n${FOREIGN.shadertoy}`])
    expect(kindsOf(text)).toEqual(['For a post']);
});

it("names an engine's own include", () => {
  expect(messagesOf(`#include <common>\n#include "UnityCG.cginc"\n${SHADE}`)).toEqual([
    "1: `#include <common>` is three.js's. Delete the line",
    '2: `#include "UnityCG.cginc"` is Unity\'s. Delete the line',
  ]);
});

it('leaves alone a file that uses the same words for its own things', () => {
  for (const text of [
    `#define iTime time\n#define iResolution vec3(1)\n${FOREIGN.shadertoy}\n${SHADE}`,
    '#define V vec2\n#define float4 vec4\nfloat4 post(V uv) { return float4(1); }',
    `// void mainImage() gl_FragColor\n${SHADE}`,
  ])
    expect(messagesOf(text)).toEqual([]);
  expect(messagesOf('float f(vec2 vUv) { return 1.0; }')).toEqual(['1: the file must define vec4 shade(Surface s)']);

  const own = shaderFrom(`float lerp(float a) { return a; }\n#define F(UV) UV\nfloat x = F(lerp(1.0)) oops;\n${SHADE}`);
  const errors = [{ severity: 'error', file: own.path, line: 3, message: "'oops': syntax error" } as const];
  expect(explainErrors(own, errors)).toEqual(errors);
});

it('puts advice on a real line for any jumble of foreign lines', () => {
  const lines = fc.array(fc.constantFrom(...Object.values(FOREIGN).join('\n').split('\n')), { maxLength: 30 });
  fc.assert(
    fc.property(lines, (chosen) => {
      for (const { line, message } of shaderFrom(chosen.join('\n')).problems) {
        expect(line).toBeLessThanOrEqual(Math.max(chosen.length, 1));
        expect(message).not.toContain('undefined');
      }
    }),
    { seed: 19, numRuns: 100 },
  );
});
