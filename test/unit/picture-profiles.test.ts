import sharp from 'sharp';
import { expect, it } from 'vitest';
import { flattenPainting } from '#shared/paintings/flatten';
import { decodeImage, decodeToSrgb } from '../../electron/images/vips';
import { displayP3, psdOf, type PsdSpec } from '../support/paintings';
import { distance, encode } from '../support/pixels';

/** Display P3's numbers for sRGB's 201, 138, 47, by the published matrix between the two. */
const [OCHRE, OCHRE_IN_P3] = [
  [201, 138, 47],
  [192, 141, 66],
];

const firstPixel = async (file: Uint8Array) => [
  ...(await decodeToSrgb(flattenPainting(new Uint8Array(file)))).data.subarray(0, 4),
];

/** The least that a grey profile holds: a white point, and a curve that here is a straight line. */
function linearGrey() {
  const words = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer).swap32();
  const d50 = words(0xf6d6, 0x10000, 0xd32d);
  const profile = Buffer.concat([
    ...[Buffer.alloc(128), words(2), Buffer.from('wtpt'), words(156, 20), Buffer.from('kTRC'), words(176, 12)],
    ...[Buffer.from('XYZ '), words(0), d50, Buffer.from('curv'), words(0, 0)],
  ]);
  words(profile.length, 0, 0x02100000).copy(profile);
  profile.write('mntrGRAYXYZ ', 12);
  profile.write('acsp', 36);
  d50.copy(profile, 68);
  return profile;
}

it.each<[string, PsdSpec]>([
  ['8 bits', { at: () => OCHRE_IN_P3 }],
  ['16 bits', { at: () => OCHRE_IN_P3.map((value) => value * 257), depth: 16 }],
  ['indexed colours', { at: () => [0], mode: 'indexed', palette: [OCHRE_IN_P3] }],
])('follows the profile of a Photoshop file of %s', async (_, spec) => {
  const [red, green, blue, alpha] = await firstPixel(psdOf({ ...spec, profile: await displayP3() }));
  expect(distance([red, green, blue], OCHRE)).toBeLessThan(2);
  expect(alpha).toBe(255);
});

it('follows a grey profile', async () => {
  const pixel = await firstPixel(psdOf({ at: () => [51], mode: 'grey', profile: linearGrey() }));
  expect(distance(pixel.slice(0, 3), [0.2, 0.2, 0.2].map(encode))).toBeLessThan(1.5);
});

it("follows a TIFF's profile and keeps its alpha, while a map keeps the file's numbers", async () => {
  const background = { r: OCHRE[0], g: OCHRE[1], b: OCHRE[2], alpha: 0.6 };
  const image = sharp({ create: { width: 4, height: 4, channels: 4, background } });
  const file = await image.withIccProfile('p3').tiff({ compression: 'lzw' }).toBuffer();
  const [red, green, blue, alpha] = await firstPixel(file);
  expect(distance([red, green, blue], OCHRE)).toBeLessThan(2);
  expect(alpha).toBe(153);
  expect(distance([...(await decodeImage(new Uint8Array(file))).data.subarray(0, 3)], OCHRE_IN_P3)).toBeLessThan(2);
});

it.each<[string, Partial<PsdSpec>]>([
  ['no profile', {}],
  ['a damaged one', { profile: Buffer.from('not a profile, though long enough') }],
])('takes a file with %s to be sRGB', async (_, spec) => {
  expect(await firstPixel(psdOf({ at: () => OCHRE, ...spec }))).toEqual([...OCHRE, 255]);
});
