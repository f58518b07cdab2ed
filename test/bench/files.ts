import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectText } from '../support/workspace';

export const EMPTY_PROJECT = join(import.meta.dirname, '../support/empty.celadon');

/** Removed when the benchmark ends, even in an error. */
export const folder = mkdtempSync(join(tmpdir(), 'celadon-bench-'));
process.once('exit', () => rmSync(folder, { recursive: true, force: true }));

/** Gives the file's path. */
export function write(name: string, text: string) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export const writeProject = (name: string, contents: object) => write(`${name}.celadon`, projectText(contents));
