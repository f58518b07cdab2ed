import { expect, it } from 'vitest';
import type { ExportedEffect } from '#shared/targets/scene';
import { veilLosses } from '#shared/targets/transparency-losses';
import { shaderFrom } from '../support/shaders';
import { exportedMaterial } from './exported-material';

const POST = '#pragma post\nvec4 post(vec2 uv) { return sceneColor(uv); }';
const VEILING = shaderFrom(`${POST}\nvec4 celadon_veil(Surface s) { return vec4(0.5); }`);
const GLASS = exportedMaterial(shaderFrom('vec4 shade(Surface s) { return vec4(0.5); }'), { isLate: true });
const mist = (changes: Partial<ExportedEffect> = {}): ExportedEffect => ({
  ...{ name: 'Mist', label: 'Mist', shader: VEILING, switches: {}, values: {}, slots: {} },
  ...{ layers: 'all', placement: 'beforeTransparent', ...changes },
});

it("lists a veil among an engine's losses only for a material that the studio lays it over", () => {
  expect(veilLosses(GLASS, [mist(), mist({ label: 'Smoke', layers: GLASS.role })])).toEqual([
    'the effect "Mist"',
    'the effect "Smoke"',
  ]);
  expect(veilLosses({ ...GLASS, isLate: false }, [mist()])).toEqual([]);
  const others = [{ placement: 'afterTransparent' }, { layers: 'background' }, { shader: shaderFrom(POST) }] as const;
  expect(veilLosses(GLASS, others.map(mist))).toEqual([]);
});
