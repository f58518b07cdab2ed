import { expect, it, onTestFinished, vi } from 'vitest';
import type { Image } from '../../renderer/engine/assets/textures/image';
import { thumbnailOf } from '../../renderer/engine/assets/textures/thumbnail';

it.each([
  ['8-bit', new Uint8Array([255, 0, 124, 51])],
  ['16-bit', new Uint16Array([65_535, 0, 124 * 257, 51 * 257])],
  ['linear', new Float32Array([4, 0, 0.2, 0.2])],
])('shows a %s image in sRGB, with its alpha as it is', async (_, data) => {
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.stubGlobal('ImageBitmap', class {});
  vi.stubGlobal(
    'ImageData',
    class {
      constructor(readonly data: Uint8ClampedArray) {}
    },
  );
  const image = { read: async (use: (contents: object) => unknown) => use({ width: 1, height: 1, data }) } as Image;
  expect([...(await thumbnailOf(image, 2)).data]).toEqual(Array(4).fill([255, 0, 124, 51]).flat());
});
