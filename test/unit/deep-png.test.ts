import { encode as encodePng } from 'fast-png';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { decodeDeepPng } from '../../renderer/engine/runtime/deep-png';
import { seededRandom } from '../../scripts/demo/random';

it('decodes 16-bit PNG as libvips does, for all channels and orientations, interlaced or not', async () => {
  const random = seededRandom(5);
  for (let index = 0; index < 32; index++) {
    const channels = ((index % 4) + 1) as 1 | 2 | 3 | 4;
    const data = Uint16Array.from({ length: 5 * 3 * channels }, () => random() * 65_536);
    const space = channels > 2 ? 'rgb16' : 'grey16';
    const png = await sharp(encodePng({ width: 5, height: 3, depth: 16, channels, data }))
      .toColourspace(space)
      .withMetadata({ orientation: Math.floor(index / 4) + 1 })
      .png({ progressive: index % 3 === 0 })
      .toBuffer();
    const { data: raw, info } = await sharp(png, { ignoreIcc: true, autoOrient: true })
      .toColourspace('rgb16')
      .ensureAlpha()
      .raw({ depth: 'ushort' })
      .toBuffer({ resolveWithObject: true });
    const expected = { width: info.width, height: info.height, data: new Uint16Array(new Uint8Array(raw).buffer) };
    expect(await decodeDeepPng(png), `case ${index}`).toEqual(expected);
  }
});
