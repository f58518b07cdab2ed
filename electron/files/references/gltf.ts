import { unescape } from 'node:querystring';
import { extensionOf } from '#shared/file-types';
import type { ModelReferences } from '#shared/ipc';
import { refuseUtf16 } from '#shared/text';
import { readBytes, readStart } from '../disk';
import { oversizeOf } from '../gltf-size';
import { findAll } from './find-near';

const GLB_HEADER_BYTES = 20;

/** The files that hold a glTF model's binary data. Other files have none. */
export async function findBuffers(path: string): Promise<string[]> {
  if (!['gltf', 'glb', 'vrm'].includes(extensionOf(path))) return [];
  return Object.values(gltfReferences(await readGltfJson(path), path, false));
}

/** Leaves a GLB's binary part unread. */
export async function readGltfJson(model: string): Promise<Buffer> {
  const header = await readStart(model, GLB_HEADER_BYTES);
  if (header.length < GLB_HEADER_BYTES || header.toString('latin1', 0, 4) !== 'glTF') return readBytes(model);
  return jsonOfGlb(await readStart(model, jsonEndOf(header)));
}

export function jsonOfGlb(glb: Buffer): Buffer {
  return glb.subarray(GLB_HEADER_BYTES, jsonEndOf(glb));
}

function jsonEndOf(header: Buffer): number {
  return GLB_HEADER_BYTES + header.readUInt32LE(12);
}

export function gltfReferences(json: Buffer, model: string, withImages = true): ModelReferences {
  refuseUtf16(json);
  let uris: unknown[];
  let oversize: string | undefined;
  try {
    const { buffers = [], images = [], ...rest } = JSON.parse(new TextDecoder().decode(json));
    uris = [...buffers, ...(withImages ? images : [])].map(({ uri }) => uri);
    oversize = oversizeOf(rest);
  } catch {
    throw new Error('not a glTF file, or an incomplete one');
  }
  if (oversize) throw new Error(oversize);
  const names = uris.filter((uri): uri is string => typeof uri === 'string' && !uri.startsWith('data:'));
  return findAll(names, model, unescape);
}
