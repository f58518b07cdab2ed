import { rm } from 'node:fs/promises';
import { parsePreset, PRESET_SUFFIX, serializePreset, type PresetEntry } from '#shared/document/preset';
import { toFileName } from '#shared/file-types';
import { dirname, resolve } from '#shared/paths';
import { FileError } from '#shared/problem';
import { renamePatiently, writeAtomically } from '../files/atomic-write';
import { exists, readText, toFileError } from '../files/disk';
import { listPresets, presetFolders } from '../files/presets';
import type { Handlers, Page } from '../shell/page';
import { libraryWatch } from './library-watch';
import type { OpenDocument } from './open-document';

/** The preset browser's files. The page names presets by reference, never by path. */
export function presetHandlers(page: Page, document: OpenDocument): Handlers {
  let entries: PresetEntry[] = [];
  const follow = libraryWatch(page, 'presets');

  function ownPath(reference: string): string {
    const entry = entries.find((candidate) => candidate.reference === reference && candidate.source !== 'built-in');
    if (!entry) throw new FileError(reference, 'no such preset of your own');
    return entry.path;
  }

  function freePath(folder: string, name: string): string {
    if (toFileName(name) !== name)
      throw new FileError(name, `a preset's name is its file's name. Try "${toFileName(name)}"`);
    const path = resolve(folder, name + PRESET_SUFFIX);
    if (exists(path)) throw new FileError(path, 'a preset of this name exists');
    return path;
  }

  const naming = (path: string) => (error: unknown) => Promise.reject(toFileError(error, path));

  return {
    'preset:list'() {
      const folders = presetFolders(document.ownPath);
      const { files, ...listing } = listPresets(folders);
      entries = listing.entries;
      follow([folders], files);
      return listing;
    },
    async 'preset:create'({ source, name, preset }) {
      if (source === 'project') document.requireFolder();
      const path = freePath(presetFolders(document.ownPath)[source]!, name);
      await writeAtomically(path, serializePreset(preset, path));
    },
    async 'preset:update'({ reference, preset }) {
      const path = ownPath(reference);
      // Throws if it has been damaged, or replaced by a newer version, since it was listed.
      parsePreset(readText(path), path);
      await writeAtomically(path, serializePreset(preset, path));
    },
    async 'preset:rename'({ reference, name }) {
      const path = ownPath(reference);
      await renamePatiently(path, freePath(dirname(path), name)).catch(naming(path));
    },
    'preset:delete': (reference) => rm(ownPath(reference)).catch(naming(ownPath(reference))),
  };
}
