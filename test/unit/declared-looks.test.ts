import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addPostEffect, addPostEffectInOrder } from '#shared/document/post-stack';
import type { PostEffect, Role } from '#shared/document/project';
import { valueForRole } from '#shared/shader/parameter-values';
import { switchesOf } from '#shared/shader/switches';
import { fitToMToon } from '#shared/targets/mtoon/fit';
import { ASSETS, readShipped, SHADE, shaderFrom } from '../support/shaders';

const copyOf = (name: string) => readFileSync(`${ASSETS}/shaders/${name}.glsl`, 'utf8');
function fit(text: string, stored = {}, role: Role = 'foreground') {
  const shader = shaderFrom(text);
  const look = { values: stored, backgroundValues: {} };
  const values = Object.fromEntries(shader.parameters.map((one) => [one.name, valueForRole(one, look, role, {})]));
  const switches = { ...switchesOf(shader.parameters, ({ name }) => values[name]), FOREGROUND: role === 'foreground' };
  return fitToMToon({ shader, switches, values }, [0.1, 0.2, 0.4]);
}

describe('the MToon fit', () => {
  it('follows a copied toon, whatever its parameters are called', () => {
    const stops = [
      { position: 0, color: '#ff0000' },
      { position: 0.75, color: '#ffffff' },
    ];
    const text = copyOf('materials/toon')
      .replaceAll('uniform float outlineWidth', 'uniform float ink')
      .replaceAll(/\boutlineWidth\b/g, 'ink');
    const values = {
      ramp: { blend: 'steps', stops },
      softness: 0.1,
      OUTLINE: true,
      ink: 3.6,
      outlineColor: '#0000ff',
      HALO: false,
    };
    expect(fit(text, values)).toEqual({
      fit: {
        shade: [1, 0, 0],
        properties: {
          shadingShiftFactor: -0.5,
          shadingToonyFactor: 0.9,
          outlineWidthMode: 'screenCoordinates',
          outlineWidthFactor: 0.005,
          outlineColorFactor: [0, 0, 1],
          outlineLightingMixFactor: 0,
        },
      },
      losses: ['the core shadow', 'the side shine', 'the painted specular', "the outline's albedo tint"],
    });
    expect(fit(text, { ...values, outlineTint: 0, outlineUnits: 'world' }, 'background')).toMatchObject({
      fit: { properties: { outlineWidthMode: 'worldCoordinates', outlineWidthFactor: 0.01 } },
      losses: [],
    });
  });

  it('follows a copied cel', () => {
    const values = {
      diffuseCutoff: 0.25,
      diffuseFalloff: 0.5,
      ambientFloor: 2,
      ambientTint: '#ffffff',
      SPECULAR: false,
      FRESNEL: false,
    };
    expect(fit(copyOf('materials/cel'), values)).toEqual({
      fit: { shade: [0.2, 0.4, 0.8], properties: { shadingShiftFactor: -0.5, shadingToonyFactor: 0.75 } },
      losses: [],
    });
    const rim = {
      FRESNEL: true,
      fresnelColor: '#00ff00',
      fresnelStrength: 0.5,
      fresnelSize: 0.25,
      diffuseColor: '#ff0000',
    };
    expect(fit(copyOf('materials/cel'), { ...values, ...rim })).toMatchObject({
      fit: {
        shade: [0.2, 0, 0],
        properties: { parametricRimColorFactor: [0, 0.5, 0], parametricRimFresnelPowerFactor: 4 },
      },
      losses: ['the diffuse colour in the light', "the Fresnel's step, which becomes a smooth rim"],
    });
  });

  it('leaves a plain material whole, and names the loss of a shader that says nothing', () => {
    expect(fit(copyOf('materials/standard'))).toEqual({ losses: [] });
    expect(fit(SHADE)).toEqual({ losses: ['its whole shader: it stays an ordinary glTF material'] });
  });
});

it.each([
  [['outline'], ['outline', 'antialias']],
  [
    ['antialias', 'outline', 'antialias', 'hatch'],
    ['outline', 'hatch', 'antialias'],
  ],
  [
    ['/p/smooth.glsl', 'outline', '/p/smooth.glsl'],
    ['outline', '/p/smooth.glsl'],
  ],
])('adding %j keeps the finishing effect last', (added, expected) => {
  const known = [
    ...['outline', 'hatch', 'antialias'].map((reference) => ({
      reference,
      isFinish: readShipped(`shaders/post/${reference}.glsl`).isFinish,
    })),
    { reference: '/p/smooth.glsl', isFinish: shaderFrom(copyOf('post/antialias')).isFinish },
  ];
  const stack: PostEffect[] = [];
  for (const reference of added) addPostEffect(stack, reference, known);
  expect(stack.map(({ shader }) => shader)).toEqual(expected);
});

it("puts the finishing effects in the manual's order, however they are added, and moves no other", () => {
  const best = ['contact-shading', 'fog', 'ink', 'depth-of-field', 'bloom', 'grade', 'vignette'];
  const known = [...best, 'hatch', 'antialias'].map((reference) => {
    const { isFinish, order } = readShipped(`shaders/post/${reference}.glsl`);
    return { reference, isFinish, order };
  });
  const stackOf = (added: string[]) => {
    const stack: PostEffect[] = [];
    for (const reference of added) addPostEffectInOrder(stack, reference, known);
    return stack.map(({ shader }) => shader);
  };
  fc.assert(
    fc.property(fc.shuffledSubarray(best, { minLength: 1 }), (added) => {
      expect(stackOf(added)).toEqual([...best.filter((name) => added.includes(name)), 'antialias']);
    }),
    { seed: 17, numRuns: 100 },
  );
  expect(stackOf(['grade', 'hatch', 'bloom'])).toEqual(['bloom', 'grade', 'hatch', 'antialias']);
  expect(stackOf(['hatch', 'fog', 'antialias'])).toEqual(['hatch', 'fog', 'antialias']);
});
