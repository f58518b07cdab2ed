import { unzipSync, zipSync } from 'fflate';
import { fileTypeOf, toFileName } from '../file-types';
import { BUNDLE_LIMITS } from './format';

export type Files = Map<string, Uint8Array>;

/** Local time, as zip files keep it, so the bytes are the same in every time zone. */
const FIXED_TIME = new Date(2000, 0, 1);
const [UNIX_TYPE_BITS, UNIX_LINK] = [0o170000, 0o120000];

/** The same files always give the same bytes. */
export function zip(files: Files): Uint8Array<ArrayBuffer> {
  const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
  const entries = sorted.map(([name, bytes]) => [name, [bytes, { level: /\.(png|jpe?g|webp)$/i.test(name) ? 0 : 6 }]]);
  return zipSync(Object.fromEntries(entries), { mtime: FIXED_TIME }) as Uint8Array<ArrayBuffer>;
}

/** Refuses, before unpacking anything, what could harm the machine that it is unpacked on. */
export function unzip(bytes: Uint8Array): Files {
  const names: string[] = [];
  let total = 0;
  readZip(bytes, ({ name, size, originalSize, attrs }) => {
    if (((attrs >>> 16) & UNIX_TYPE_BITS) === UNIX_LINK) throw new RefusalError(`"${name}" is a link`);
    total += Math.max(size, originalSize);
    if (names.push(name) > BUNDLE_LIMITS.files)
      throw new RefusalError(`it holds more than ${BUNDLE_LIMITS.files} files`);
    if (total > BUNDLE_LIMITS.unpackedBytes)
      throw new RefusalError(`it unpacks to more than ${BUNDLE_LIMITS.unpackedBytes / 2 ** 20} MB`);
    return false;
  });

  const seen = new Set<string>();
  for (const name of names) {
    const isFolder = name.endsWith('/');
    const parts = (isFolder ? name.slice(0, -1) : name).split('/');
    if (parts.some((part) => part !== toFileName(part)))
      throw new RefusalError(`"${name}" leaves the folder, or is no safe file name`);
    if (!isFolder && !/\.json$/i.test(name) && !['shader', 'image'].includes(fileTypeOf(name) ?? '')) {
      throw new RefusalError(`"${name}" is not a shader, an image or JSON`);
    }
    // Windows and macOS would see these as one file.
    if (seen.size === seen.add(name.normalize().toLowerCase()).size) throw new RefusalError(`"${name}" is in it twice`);
  }
  return new Map(Object.entries(readZip(bytes, ({ name }) => !name.endsWith('/'))));
}

class RefusalError extends Error {}

function readZip(
  bytes: Uint8Array,
  filter: NonNullable<Parameters<typeof unzipSync>[1]>['filter'],
): Record<string, Uint8Array> {
  try {
    return unzipSync(bytes, { filter });
  } catch (error) {
    throw error instanceof RefusalError ? error : new Error('not a zip file, or an incomplete one', { cause: error });
  }
}
