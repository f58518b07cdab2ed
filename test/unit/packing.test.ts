import { strToU8 } from 'fflate';
import { expect, it } from 'vitest';
import { Bundle } from '#shared/bundle/bundle';
import { Packing } from '#shared/bundle/packing';
import { sceneLookSchema } from '#shared/bundle/scene-look';

it.each([
  ['as long as a file name can be', 'a'.repeat(240)],
  ['with an emoji wherever it may be cut', `a${'🌸'.repeat(60)}`],
])('packs a bundle that opens again, for a project and an image with names %s', (_, name) => {
  const packing = new Packing(name);
  packing.addImage(`/art/${name}.png`, [strToU8('picture')]);
  packing.describeImage(`/art/${name}.png`, 'srgb', false);
  packing.addLook(sceneLookSchema.parse({ materials: [], objects: [] }));
  const bundle = new Bundle(packing.toZip(), 'a.zip');
  expect(bundle.read(bundle.pathOf(bundle.manifest.textures[0].file))).toEqual(strToU8('picture'));
  expect(bundle.look!.look.materials).toEqual([]);
});
