// What presets and styles have in common: where they lie, and how they are listed.
import { readdirSync } from 'node:fs';
import type { PresetSource } from '#shared/document/preset';
import { fileTypeOf, type FileType } from '#shared/file-types';
import { dirname, resolve } from '#shared/paths';
import type { StyleSource } from '#shared/styles/style';
import { ASSETS_FOLDER } from '../locations';
import { settingsPath } from '../settings';
import { statOf } from './disk';

export type LibraryFolders = Partial<Record<PresetSource, string>>;

const builtIns = new Map<string, unknown>();

/** A project's own presets and styles lie in a folder of that name beside the open project or model. */
export function libraryFolders(name: 'presets' | 'styles', opened?: string): LibraryFolders {
  return {
    project: opened && resolve(dirname(opened), name),
    user: settingsPath(name),
    'built-in': resolve(ASSETS_FOLDER, name),
  };
}

export function filesIn(folder: string | undefined, type: FileType): string[] {
  if (!folder || !statOf(folder)?.isDirectory()) return [];
  return readdirSync(folder)
    .filter((name) => fileTypeOf(name) === type)
    .map((name) => resolve(folder, name));
}

/** Built-in files never change, and each opening lists them. */
export function onceIfBuiltIn<Result>(path: string, source: StyleSource, read: () => Result): Result {
  if (source !== 'built-in') return read();
  if (!builtIns.has(path)) builtIns.set(path, read());
  return builtIns.get(path) as Result;
}
