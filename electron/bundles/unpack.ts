import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'pathe';
import { Bundle } from '#shared/bundle/bundle';
import { MANIFEST_NAME } from '#shared/bundle/format';
import { FileError } from '#shared/problem';
import { readBytes, toFileError } from '../files/disk';

/** These describe the bundle rather than the look, and stay in it. */
const LEFT_PACKED = /^(thumbnails|references)\//;

/** Writes all of a bundle's look into `folder` or none of it, and never over a different file. Gives the files' paths. */
export async function unpackBundle({ path, folder }: { path: string; folder: string }): Promise<string[]> {
  const { files } = new Bundle(await readBytes(path), path);
  const wanted = [...files].filter(([name]) => name !== MANIFEST_NAME && !LEFT_PACKED.test(name));
  try {
    const fresh = wanted.filter(([name]) => !existsSync(resolve(folder, name)));
    const conflicts = wanted.filter(
      (file) => !fresh.includes(file) && !readFileSync(resolve(folder, file[0])).equals(file[1]),
    );
    if (conflicts.length > 0) {
      const names = conflicts.map(([name]) => name).join(', ');
      throw new FileError(
        folder,
        `nothing was imported, because different files have these names: ${names}. Move them, or use another folder`,
      );
    }
    writeAll(folder, fresh);
  } catch (error) {
    throw toFileError(error, folder);
  }
  return wanted.map(([name]) => resolve(folder, name));
}

/** Everything is written aside first, so that a full disk shows before any file is in place. */
function writeAll(folder: string, files: [string, Uint8Array][]): void {
  const made = [mkdirSync(folder, { recursive: true })];
  let staging: string | undefined;
  try {
    staging = mkdtempSync(resolve(folder, '.importing-'));
    for (const [index, [, bytes]] of files.entries()) writeFileSync(resolve(staging, String(index)), bytes);
    for (const [index, [name]] of files.entries()) {
      made.push(mkdirSync(dirname(resolve(folder, name)), { recursive: true }));
      renameSync(resolve(staging, String(index)), resolve(folder, name));
      made.push(resolve(folder, name));
    }
  } catch (error) {
    for (const path of made.reverse()) if (path) rmSync(path, { recursive: true, force: true });
    throw error;
  } finally {
    if (staging) rmSync(staging, { recursive: true, force: true });
  }
}
