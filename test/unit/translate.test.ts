import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { ShaderDefinition } from '#shared/shader/definition';
import { switchCombinations } from '#shared/shader/switches';
import { preprocess } from '#shared/shader/syntax/preprocess';
import { toLogicalLines } from '#shared/shader/syntax/tokens';
import type { Dialect } from '#shared/targets/translate/dialect';
import { translate } from '#shared/targets/translate/translate';
import { HLSL } from '#shared/targets/urp/hlsl/dialect';
import { TANGLED_KEYWORDS } from '../support/engine-shaders';
import { readShipped, shaderFrom } from '../support/shaders';

const GLSL: Dialect = { engine: 'Nowhere', spell: (name) => name, switchName: (name) => `K_${name}` };
const codeOf = (text: string, dialect = GLSL) => translate(shaderFrom(text), dialect, { entries: ['shade'] }).code;
const shade = (body: string) => `vec4 shade(Surface s) {\n${body}\n}`;
const keywords = (names: string[]) => names.map((name) => `#pragma keyword ${name}\n`).join('');

/** The merged text under some switches must hold the same `shade` as that variant, translated alone. */
function expectSameAsAlone(shader: ShaderDefinition, switches: Record<string, boolean | number>, dialect: Dialect) {
  const defines = Object.fromEntries(Object.entries(switches).map(([name, isOn]) => [dialect.switchName(name), isOn]));
  const [merged, alone] = [{}, switches].map((fixed) => {
    const { code } = translate(shader, dialect, { entries: ['shade'], fixed: { ...fixed, ADDITIONAL_LIGHTS: 2 } });
    const { tokens } = preprocess(toLogicalLines(code.replace(/\/\/.*/g, '').split('\n')), defines);
    return /shade \(.*/.exec(tokens.map(({ text }) => text).join(' '))![0];
  });
  expect(merged).toBe(alone);
}

describe('keywords', () => {
  it('stay as they were written, with the comments, the names and the blank lines', () => {
    const body = [
      '  // The base.',
      '  vec3 color = s.albedo; // Linear.',
      '',
      '#ifdef A',
      '  if (s.alpha > 0.5) color *= 2.0;',
      '#else',
      '  for (int round = 0; round < 2; round++) {',
      '    // Darker.',
      '    color -= 0.1;',
      '  }',
      '#endif',
      '#if defined(A) && !defined(B)',
      '  color = mix(color,',
      '      s.normal, 0.5);',
      '#endif',
      '  return vec4(color, 1.0);',
    ].join('\n');
    const text = `/// Shades.\n${shade(body)}`;
    expect(
      codeOf(keywords(['A', 'B']) + 'float unused() { return 1.0; }\n' + text, { ...GLSL, switchName: (name) => name }),
    ).toBe(text);
  });

  it.each([GLSL, HLSL])('give each variant for $engine, where they cut across statements', (dialect) => {
    const shader = shaderFrom(TANGLED_KEYWORDS);
    for (let bits = 0; bits < 8; bits++)
      expectSameAsAlone(shader, { A: !!(bits & 1), B: !!(bits & 2), C: !!(bits & 4) }, dialect);
  });

  it("give the toon shader's variants", () => {
    const shader = readShipped('shaders/materials/toon.glsl');
    for (const switches of switchCombinations(shader).slice(-4)) expectSameAsAlone(shader, switches, HLSL);
  });

  it('give each variant of random nested directives', () => {
    const name = fc.constantFrom('A', 'B', 'C', 'D', 'OWN');
    const term = fc.tuple(fc.constantFrom('', '!'), name).map(([not, one]) => `${not}defined(${one})`);
    const test = fc.oneof(
      term,
      fc.tuple(term, fc.constantFrom(' && ', ' || '), term).map((parts) => parts.join('')),
    );
    const { lines } = fc.letrec<{ lines: string; line: string }>((tie) => ({
      lines: fc.array(tie('line'), { maxLength: 3 }).map((all) => all.join('\n')),
      line: fc.oneof(
        { maxDepth: 3 },
        fc.nat(99).map((value) => `sum += ${value}.0 * STEP;`),
        fc.constantFrom(
          '#undef OWN\n#define OWN',
          '#undef OWN',
          '#undef STEP\n#define STEP 2.0',
          'if (sum > 1.0) publish("x", sum);',
        ),
        fc
          .tuple(test, tie('lines'), test, tie('lines'), tie('lines'))
          .map(([a, b, c, d, e]) => `#if ${a}\n${b}\n#elif ${c}\n${d}\n#else\n${e}\n#endif`),
        fc.tuple(test, test).map(([a, b]) => `sum *= 1.0\n#if ${a}\n+ 2.0\n#endif\n#if ${b}\n- 3.0\n#endif\n;`),
      ),
    }));
    fc.assert(
      fc.property(
        lines,
        fc.record({ A: fc.boolean(), B: fc.boolean(), C: fc.boolean(), D: fc.boolean() }),
        (body, switches) => {
          const code = shade(`float sum = 0.0;\n${body}\nreturn vec4(sum);`);
          const text = `${keywords([...'ABCD'])}#define STEP 1.0\n${code}`;
          expectSameAsAlone(shaderFrom(text), switches, GLSL);
        },
      ),
      { seed: 14, numRuns: 40 },
    );
  });

  it('cost one line each, however many there are', () => {
    const names = Array.from({ length: 60 }, (_, at) => `TERM${at}`);
    const terms = names.map((name, at) => `#ifdef ${name}\nsum += ${at}.0;\n#else\nsum -= 1.0;\n#endif`);
    const code = codeOf(keywords(names) + shade(`float sum = 0.0;\n${terms.join('\n')}\nreturn vec4(sum);`));
    expect(code.split('\n')).toHaveLength(4 + 5 * 60);
  });
});

it('puts a function before its first use, and renames only what is reserved or would hide something', () => {
  const body = 'float line = late(1.0), line_ = 2.0;\n{ float line_ = line_; }\nreturn vec4(line);';
  const text = ['float late(float x);', shade(body), 'float late(float x) { return x; }'].join('\n');
  const code = codeOf(text, HLSL);
  expect(code).toMatch(/^float late\(float x\) \{.*float4 shade/s);
  expect(code).toContain('float line_2 = late(1.0);\n  float line_ = 2.0;');
  expect(code).toMatch(/float line_(?!2\b)\w+ = line_;/);
});

it('passes the state only to what reaches it, and copies a function for each kind of sampler', () => {
  const text = [
    'uniform sampler2D a; // @param color',
    'uniform sampler2D b; // @param data',
    'float total;',
    'float pure() { return 1.0; }',
    'void add(sampler2D image) { total += texture(image, vec2(pure())).r; }',
    shade('add(a); add(b); return vec4(total);'),
  ].join('\n');
  const state = {
    holds: ({ name }: { name: string }) => name === 'total',
    parameter: 'inout State my',
    argument: 'my',
  };
  const code = codeOf(text, { ...GLSL, state, samplerKind: ({ parameter }) => parameter!.kind });
  expect(code.match(/^\w.*(?= \{)/gm)).toEqual([
    'float pure()',
    'void add_colorTexture(inout State my, sampler2D image)',
    'void add_dataTexture(inout State my, sampler2D image)',
    'vec4 shade(inout State my, Surface s)',
  ]);
  expect(code).toContain('add_dataTexture(my, b);\n  return vec4(my.total);');
});

it.each([
  ['gl_FragDepth = 0.5;', 'gl_FragDepth'],
  ['switch (n) { case 0: n++; case 1: n--; }', 'a case that runs on into the next'],
  ['while (n < 3 && n++ < 2) {}', "a change after &&, || or ? in a loop's head"],
])('names the file and the line of %s', (line, what) => {
  const shader = shaderFrom(`#include "part.glsl"\n${shade('return vec4(part(1));')}`, {
    '/p/part.glsl': `int part(int n) {\n\n${line}\nreturn n; }`,
  });
  expect(() => translate(shader, HLSL, { entries: ['shade'] })).toThrow(
    expect.objectContaining({ file: '/p/part.glsl', line: 3, message: `${what} cannot be written for Unity` }),
  );
});

it("takes a material's own Pass for a struct, and an object's inherited names for plain ones", () => {
  const code = codeOf(
    `struct Pass { float valueOf; };\n${shade('Pass toString = Pass(1.0);\nreturn vec4(toString.valueOf);')}`,
    HLSL,
  );
  expect(code).toContain('CeladonPass toString = MakeCeladonPass(1.0);\n  return (float4)toString.valueOf;');
});
