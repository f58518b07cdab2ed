import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { isCubeFile } from '#shared/lut/lut-image';
import { basename } from '#shared/paths';
import type { Problem } from '#shared/problem';
import { createQueue } from '#shared/queue';
import { fingerprintOf, Resource } from '../engine/assets/resources';
import { ImageDecoder } from '../engine/assets/textures/image-decoder';
import { scaledBitmap } from '../engine/assets/textures/scale-bitmap';
import { toScreenBitmap } from '../engine/assets/textures/screen-bitmap';
import { assetHost, listen, request } from '../host/main-process';
import { useNotices } from './notices';

export interface ReferenceImage {
  width: number;
  height: number;
  thumbnail: ImageData;
  /** Only the image in use keeps its pixels. */
  bitmap?: ImageBitmap;
}

interface Loaded {
  image?: ReferenceImage;
  problems: Problem[];
}

const THUMBNAIL_SIDE = 320;

/** Reads reference images, and again after each save. They bypass the engine, so that none holds up a frame or an export. */
export const useReferenceImages = defineStore('referenceImages', () => {
  const notices = useNotices();
  const [decoder, inTurn] = [new ImageDecoder(assetHost), createQueue()];
  const resources = new Map<string, Resource<ReferenceImage>>();
  const loaded = shallowRef(new Map<string, Loaded>());
  let inUse: string | undefined;

  function follow(files: string[], used: string | undefined): void {
    const isNewlyUsed = used !== inUse;
    inUse = used;
    for (const file of resources.keys()) if (!files.includes(file)) resources.delete(file);
    for (const file of files) if (!resources.has(file)) resources.set(file, load(file));
    const resource = resources.get(used ?? '');
    if (isNewlyUsed && resource?.value && !resource.value.bitmap) resource.rebuild();
    void request('reference:watch', files);
    publish();
  }

  function load(file: string): Resource<ReferenceImage> {
    async function decode(bytes: ArrayBuffer): Promise<ReferenceImage> {
      if (isCubeFile(file)) throw new Error('a lookup table is no picture to compare with');
      const decoded = await decoder.decode(bytes, file, (image) => request('image:to-srgb', image));
      // Outside an engine, nothing frees an image's bitmap.
      const bitmap = await decoded.read(toScreenBitmap);
      const { width, height } = bitmap;
      const scale = Math.min(THUMBNAIL_SIDE / Math.max(width, height), 1);
      return {
        width,
        height,
        bitmap,
        thumbnail: scaledBitmap(
          bitmap,
          { width: Math.ceil(width * scale), height: Math.ceil(height * scale) },
          'smooth',
        ),
      };
    }
    return new Resource(
      file,
      async () => {
        const bytes = await assetHost.readFile(file);
        return { fingerprint: await fingerprintOf(bytes), build: () => inTurn(() => decode(bytes)) };
      },
      publish,
    );
  }

  function publish(): void {
    for (const [file, resource] of resources) {
      if (file === inUse || !resource.value?.bitmap) continue;
      resource.value.bitmap.close();
      resource.value = { ...resource.value, bitmap: undefined };
    }
    loaded.value = new Map([...resources].map(([file, { value, problems }]) => [file, { image: value, problems }]));
  }

  async function settled(): Promise<void> {
    await Promise.all([...resources.values()].map(({ loading }) => loading));
  }

  listen('reference:changed', async (file) => {
    const resource = resources.get(file);
    if (!resource) return;
    const before = resource.value?.thumbnail;
    resource.reload();
    await resource.loading;
    if (before && before !== resource.value?.thumbnail) notices.status = `Reloaded ${basename(file)}`;
  });

  const problems = computed(() => [...loaded.value.values()].flatMap((one) => one.problems));
  return { loaded, problems, follow, settled };
});
