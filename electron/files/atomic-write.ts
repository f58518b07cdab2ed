import { access, chmod, constants, mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'pathe';
import { FileError } from '#shared/problem';
import { isRunning } from '../processes';
import { identityOf, toFileError } from './disk';

const DRAFT_NAME = /^\.celadon-(\d+)-\d+\.part$/;

let drafts = 0;
let queue: Promise<unknown> = Promise.resolve();

/**
 * A reader sees the old file or the new one, never a part. Writes take effect in order.
 * Not write-file-atomic: on a full disk, that takes a short write for success and replaces the good file.
 */
export function writeAtomically(path: string, contents: string | Uint8Array): Promise<void> {
  const written = queue
    .then(() => replace(identityOf(path), contents))
    .catch((error: unknown) => {
      throw new FileError(path, `cannot be written: ${toFileError(error, path).message}`);
    });
  queue = written.catch(() => undefined);
  return written;
}

async function replace(path: string, contents: string | Uint8Array): Promise<void> {
  const folder = dirname(path);
  await mkdir(folder, { recursive: true });
  const old = await stat(path).catch(() => undefined);
  // A rename would ignore the flag, which version control uses as a lock.
  if (old) await access(path, constants.W_OK);
  await removeAbandonedDrafts(folder).catch(() => undefined);

  const draft = resolve(folder, `.celadon-${process.pid}-${drafts++}.part`);
  try {
    await writeFile(draft, contents, { flush: true });
    // Some file systems keep no modes.
    if (old) await chmod(draft, old.mode).catch(() => undefined);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true }).catch(() => undefined);
  }
}

/** Left by a kill in the middle of a write. */
async function removeAbandonedDrafts(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const writer = DRAFT_NAME.exec(name);
    if (writer && !isRunning(Number(writer[1]))) await rm(resolve(folder, name));
  }
}
