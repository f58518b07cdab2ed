import { createReadStream, readFileSync, statSync, type BigIntStats } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { z } from 'zod';
import { BUNDLE_LIMITS } from '#shared/bundle/format';
import { extensionOf } from '#shared/file-types';
import { FileError, messageOf, MISSING_FILE, STRANGE_SHARE } from '#shared/problem';
import { refuseUtf16 } from '#shared/text';
import { isOnStrangeShare } from './shares';

const MEBIBYTE = 2 ** 20;
const MAX_TEXT_BYTES = 16 * MEBIBYTE;
const MAX_FILE_BYTES = 2000 * MEBIBYTE;
/** A glTF file must fit in one JavaScript string, and an OBJ file is read in one go. */
const SMALLER_LIMITS: Record<string, number> = {
  obj: 500 * MEBIBYTE,
  gltf: 500 * MEBIBYTE,
  zip: BUNDLE_LIMITS.unpackedBytes,
};

const CAUSES: Record<string, string> = {
  ENOENT: MISSING_FILE,
  ENOTDIR: 'a part of the path is not a folder',
  EEXIST: 'a part of the path is not a folder',
  EISDIR: 'this is a folder, not a file',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
  EBUSY: 'another program has locked the file',
};

const stampsAtFirstRead = new Map<string, string>();

export function toFileError(error: unknown, path: string): FileError {
  if (error instanceof FileError) return error;
  return new FileError(path, CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error));
}

/** Refuses what would hang or exhaust a reader: devices, pipes and oversized files. */
function assertReadable(path: string, maxBytes = SMALLER_LIMITS[extensionOf(path)] ?? MAX_FILE_BYTES): void {
  if (isOnStrangeShare(path)) throw new FileError(path, STRANGE_SHARE);
  if (!stampsAtFirstRead.has(path)) stampsAtFirstRead.set(path, stampOf(path));
  const stats = statSync(path);
  if (!stats.isFile()) throw new FileError(path, stats.isDirectory() ? CAUSES.EISDIR : 'this is not a regular file');
  if (stats.size > maxBytes) throw new FileError(path, `the file is larger than ${maxBytes / MEBIBYTE} MB`);
}

export function readText(path: string): string {
  try {
    const bytes = readTextBytes(path);
    refuseUtf16(bytes);
    return new TextDecoder().decode(bytes);
  } catch (error) {
    throw toFileError(error, path);
  }
}

/** For a record that Celadon can do without. Nothing where it is missing or damaged. */
export function readOptionalJson<Contents>(path: string, schema: z.ZodType<Contents>): Contents | undefined {
  try {
    return schema.parse(JSON.parse(readText(path)));
  } catch {
    return undefined;
  }
}

export function readTextBytes(path: string): Buffer {
  try {
    assertReadable(path, MAX_TEXT_BYTES);
    return readFileSync(path);
  } catch (error) {
    throw toFileError(error, path);
  }
}

export async function readBytes(path: string): Promise<Buffer<ArrayBuffer>> {
  try {
    assertReadable(path);
    return await readFile(path);
  } catch (error) {
    throw toFileError(error, path);
  }
}

/** At most `length` bytes from the start of a file. */
export async function readStart(path: string, length: number): Promise<Buffer> {
  try {
    assertReadable(path);
    return await buffer(createReadStream(path, { end: length - 1 }));
  } catch (error) {
    throw toFileError(error, path);
  }
}

/** Nothing where the path cannot be looked at. */
export function statOf(path: string): BigIntStats | undefined {
  try {
    return isOnStrangeShare(path) ? undefined : statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

export function exists(path: string): boolean {
  return statOf(path) !== undefined;
}

/** Changes with every save. */
export function stampOf(path: string): string {
  const { ino, size, mtimeNs, ctimeNs } = statOf(path) ?? {};
  return [ino, size, mtimeNs, ctimeNs].join();
}

/** Whether something that was read from the file may be out of date. */
export function wasSavedSinceRead(path: string): boolean {
  return stampsAtFirstRead.has(path) && stampsAtFirstRead.get(path) !== stampOf(path);
}
