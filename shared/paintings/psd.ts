import { getCompositeImageData, initializeCanvas, readPsd, type PixelData, type Psd } from 'ag-psd';
import { refuseOversizedImage } from '../image-size';
import type { DecodedImage } from '../portable-image';
import { Refusal } from './format';
import { labToSrgb } from './lab';
import { mergeLayers } from './psd-layers';
import { readableMergedData } from './psd-merged-data';

const HEADER = { length: 26, height: 14, width: 18, mode: 24 };
const [GREY, INDEXED, RGB, MULTICHANNEL, DUOTONE, LAB] = [1, 2, 3, 7, 8, 9];
/** Modes that the library refuses, and those whose channels are stored the same way. */
const STORED_LIKE: Record<number, number> = { [LAB]: RGB, [DUOTONE]: GREY };

// No canvas is drawn on, since one would premultiply.
initializeCanvas(undefined as never, (width, height) => {
  return { width, height, data: new Uint8ClampedArray(width * height * 4) } as never;
});

/** The merged picture of a PSD or PSB file, at its own depth. Where the file has none, its layers are merged. */
export function flattenPsd(bytes: Uint8Array): DecodedImage {
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER.length);
  const [width, height] = [header.getUint32(HEADER.width), header.getUint32(HEADER.height)];
  refuseOversizedImage({ width, height });
  if (width * height === 0) throw new RangeError('no pixels');
  const mode = header.getUint16(HEADER.mode);
  if (mode === MULTICHANNEL)
    throw new Refusal('a multichannel document has no colours. Change its mode to RGB or greyscale');

  const psd = readStructure(mode in STORED_LIKE ? withMode(bytes, STORED_LIKE[mode]) : bytes);
  psd.rawCompositeData = readableMergedData(psd);
  const isReal = psd.imageResources?.versionInfo?.hasRealMergedData;
  const merged = mode === LAB ? mergedLab(psd) : getCompositeImageData(psd)!;
  // Not every program says that it has left the picture blank.
  const needsLayers = Boolean(psd.children?.length) && !(isReal ?? !isBlank(merged));
  if (needsLayers && mode === LAB) throw withoutMergedPicture('it is in Lab colour');
  const { data } = needsLayers ? mergeLayers(psd, merged, withoutMergedPicture) : merged;
  const pixels = data instanceof Uint8ClampedArray ? new Uint8Array(data.buffer) : data;
  // The other modes have been turned into sRGB already.
  const profile = [GREY, INDEXED, RGB].includes(mode) && psd.imageResources?.iccProfile;
  return { width, height, data: pixels as DecodedImage['data'], ...(profile && { profile: new Uint8Array(profile) }) };
}

function readStructure(bytes: Uint8Array): Psd {
  return readPsd(bytes, {
    useRawData: true,
    useImageData: true,
    skipLinkedFilesData: true,
    imageResourcesWhitelist: ['versionInfo', 'iccProfile'],
  });
}

function withMode(bytes: Uint8Array, mode: number): Uint8Array {
  const copy = new Uint8Array(bytes);
  new DataView(copy.buffer).setUint16(HEADER.mode, mode);
  return copy;
}

function mergedLab(psd: Psd): PixelData {
  const isMatted = psd.rawCompositeDataInfo!.globalAlpha;
  // The library would take RGB's white out of the picture. It leaves alone a transparency channel that has no name.
  const plain = { imageResources: {}, rawCompositeDataInfo: { ...psd.rawCompositeDataInfo!, globalAlpha: false } };
  return labToSrgb(getCompositeImageData(isMatted ? { ...psd, ...plain } : psd)!, isMatted);
}

function isBlank({ data }: PixelData): boolean {
  const isGrey = data[0] === data[1] && data[1] === data[2];
  for (let index = 4; isGrey && index < data.length; index++) if (data[index] !== data[index - 4]) return false;
  return isGrey;
}

function withoutMergedPicture(obstacle: string): Refusal {
  return new Refusal(
    `it was saved without its flattened picture, and ${obstacle}. Save it again with Maximize Compatibility on`,
  );
}
