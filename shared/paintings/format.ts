import { byteKey } from '../text';

/** The files that paint programs save for themselves, by how they start. Krita's is a zip. */
const SIGNATURES = { Photoshop: '8BPS', Krita: 'PK\x03\x04' };

export type PaintingFormat = keyof typeof SIGNATURES;

export function paintingFormatOf(bytes: Uint8Array): PaintingFormat | undefined {
  const start = byteKey(bytes.subarray(0, 4));
  return (Object.keys(SIGNATURES) as PaintingFormat[]).find((name) => SIGNATURES[name] === start);
}

/** The file is sound, but gives no picture. The message says why. */
export class Refusal extends Error {}
