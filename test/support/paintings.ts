// Photoshop and Krita files, written from the formats' descriptions rather than by the library that reads them.
import { deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import sharp from 'sharp';

export const MODES = { bitmap: 0, grey: 1, indexed: 2, rgb: 3, cmyk: 4, multichannel: 7, duotone: 8, lab: 9 };
export const COMPRESSIONS = ['raw', 'rle', 'zip', 'predicted'] as const;

export interface PsdSpec {
  width?: number;
  height?: number;
  /** Each channel's stored value. */
  at: (x: number, y: number) => number[];
  mode?: keyof typeof MODES;
  depth?: 8 | 16 | 32;
  compression?: (typeof COMPRESSIONS)[number];
  isLarge?: boolean;
  /** The first extra channel is the merged picture's transparency. */
  isTransparent?: boolean;
  alphaNames?: string[];
  palette?: number[][];
  profile?: Uint8Array;
}

function number(value: number, bytes: number) {
  const stored = Buffer.alloc(bytes);
  stored.writeUIntBE(value, Math.max(bytes - 6, 0), Math.min(bytes, 6));
  return stored;
}
const section = (parts: Uint8Array[], lengthBytes = 4) =>
  Buffer.concat([number(Buffer.concat(parts).length, lengthBytes), ...parts]);
const toEven = (bytes: Buffer) => Buffer.concat([bytes, Buffer.alloc(bytes.length % 2)]);

export function psdOf(spec: PsdSpec): Buffer {
  const { width = 4, height = 4, at, mode = 'rgb', depth = 8, isLarge = false, alphaNames, palette } = spec;
  const [channels, size, lengthBytes] = [at(0, 0).length, depth / 8, isLarge ? 8 : 4];
  const rows = Array.from({ length: channels * height }, () => Buffer.alloc(width * size));
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      for (const [channel, value] of at(x, y).entries()) {
        const row = rows[channel * height + y];
        if (depth === 32) row.writeFloatBE(value, x * size);
        else row.writeUIntBE(value, x * size, size);
      }

  const colors = palette && Buffer.alloc(768).map((_, index) => palette[index % 256]?.[index >> 8] ?? 0);
  const names = alphaNames?.map((name) => section([Buffer.from(name)], 1));
  const resource = (id: number, parts?: Uint8Array[]) =>
    parts ? [Buffer.from('8BIM'), number(id, 2), number(0, 2), toEven(section(parts))] : [];
  const resources = [...resource(1006, names), ...resource(1039, spec.profile && [spec.profile])];
  // A count of −1 marks transparency. The one layer is empty.
  const layer = [Buffer.alloc(18), Buffer.from('8BIMnorm\xff\0\0\0', 'latin1'), section([Buffer.alloc(12)])];
  const layers = spec.isTransparent ? [section([number(0xffff, 2), ...layer], lengthBytes), number(0, 4)] : [];
  return Buffer.concat([
    ...[Buffer.from('8BPS'), number(isLarge ? 2 : 1, 2), Buffer.alloc(6), number(channels, 2)],
    ...[number(height, 4), number(width, 4), number(depth, 2), number(MODES[mode], 2)],
    ...[section(colors ? [colors] : []), section(resources), section(layers, lengthBytes)],
    number(COMPRESSIONS.indexOf(spec.compression ?? 'rle'), 2),
    ...compressed(rows, size, spec),
  ]);
}

function compressed(rows: Buffer[], size: number, { compression = 'rle', isLarge }: PsdSpec) {
  if (compression === 'raw') return rows;
  if (compression !== 'rle')
    return [deflateSync(Buffer.concat(compression === 'zip' ? rows : rows.map((row) => predicted(row, size))))];
  const packed = rows.map(packBits);
  return [...packed.map(({ length }) => number(length, isLarge ? 4 : 2)), ...packed];
}

function packBits(row: Buffer) {
  const runs = Array.from({ length: Math.ceil(row.length / 128) }, (_, run) =>
    row.subarray(run * 128, run * 128 + 128),
  );
  return Buffer.concat(
    runs.flatMap((run) =>
      run.length > 1 && run.every((byte) => byte === run[0])
        ? [Buffer.of(257 - run.length, run[0])]
        : [Buffer.of(run.length - 1), run],
    ),
  );
}

function predicted(row: Buffer, size: number) {
  if (size === 2) {
    const values = Array.from({ length: row.length / 2 }, (_, x) => row.readUInt16BE(x * 2));
    return Buffer.concat(values.map((value, x) => number((value - (values[x - 1] ?? 0)) & 0xffff, 2)));
  }
  const bytes = Array.from({ length: size }, (_, byte) => [...row.filter((_, index) => index % size === byte)]).flat();
  return Buffer.from(bytes.map((value, index) => value - (bytes[index - 1] ?? 0)));
}

/** Without a merged picture, it is a .krz file. */
export function kraOf(merged: Uint8Array | undefined, layer: Uint8Array = strToU8('private layer'), level: 0 | 6 = 0) {
  const files = {
    mimetype: strToU8('application/x-krita'),
    'maindoc.xml': strToU8('<DOC><IMAGE name="a" colorspacename="RGBA"/></DOC>'),
    'a/layers/layer1': layer,
    ...(merged && { 'mergedimage.png': merged }),
  };
  return Buffer.from(zipSync(files, { level }));
}

/** The ICC profile, as libvips embeds it. */
export async function displayP3() {
  const pixel = sharp({ create: { width: 1, height: 1, channels: 3, background: '#000' } });
  return (await sharp(await pixel.withIccProfile('p3').png().toBuffer()).metadata()).icc!;
}
