import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { strToU8 } from 'fflate';

/** SHA-256 in hex. A text counts as its UTF-8. */
export function hashOf(contents: Uint8Array | string): string {
  return bytesToHex(sha256(typeof contents === 'string' ? strToU8(contents) : contents));
}
