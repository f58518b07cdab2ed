import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { watch, type FSWatcher } from 'chokidar';
import { dirname, resolve } from 'pathe';
import { mapPresetPaths, parsePreset, PRESET_SUFFIX, serializePreset, type PresetEntry } from '#shared/document/preset';
import { toFileName } from '#shared/file-types';
import { FileError } from '#shared/problem';
import { writeAtomically } from '../files/atomic-write';
import { readText, toFileError } from '../files/disk';
import { listPresets, presetFolders } from '../files/presets';
import type { Handlers, Page } from '../shell/page';
import type { OpenDocument } from './open-document';

const SETTLE_MS = 80;

/** The preset browser's files. The page names presets by reference, never by path. */
export function presetHandlers(page: Page, document: OpenDocument): Handlers {
  let entries: PresetEntry[] = [];
  let watched: { paths: string; watcher: FSWatcher } | undefined;
  let timer: NodeJS.Timeout | undefined;
  page.window.on('closed', () => void watched?.watcher.close());

  function keepWatching(paths: string[]): void {
    if (watched?.paths === String(paths)) return;
    void watched?.watcher.close();
    const watcher = watch(paths, { ignoreInitial: true, depth: 0 }).on('all', () => {
      clearTimeout(timer);
      timer = setTimeout(() => page.send('presets:changed', undefined), SETTLE_MS);
    });
    // A folder that cannot be watched is still listed each time the browser opens.
    watched = { paths: String(paths), watcher: watcher.on('error', () => undefined) };
  }

  function ownPath(reference: string): string {
    const entry = entries.find((candidate) => candidate.reference === reference && candidate.source !== 'built-in');
    if (!entry) throw new FileError(reference, 'no such preset of your own');
    return entry.path;
  }

  function freePath(folder: string | undefined, name: string): string {
    if (!folder) throw new Error('save the project first, so that it has a folder for its presets');
    if (toFileName(name) !== name)
      throw new FileError(name, `a preset's name is its file's name. Try "${toFileName(name)}"`);
    const path = resolve(folder, name + PRESET_SUFFIX);
    if (existsSync(path)) throw new FileError(path, 'a preset of this name exists');
    return path;
  }

  const granted = (preset: PresetEntry['preset']): PresetEntry['preset'] =>
    mapPresetPaths(preset, (file) => page.access.require(file));
  const naming = (path: string) => (error: unknown) => Promise.reject(toFileError(error, path));

  return {
    'preset:list'() {
      const folders = presetFolders(document.ownPath);
      const { dependencies, ...listing } = listPresets(folders, page.access);
      entries = listing.entries;
      keepWatching([folders.project ?? [], folders.user!, ...new Set(dependencies)].flat());
      return listing;
    },
    async 'preset:create'({ source, name, preset }) {
      const path = freePath(presetFolders(document.ownPath)[source], name);
      await writeAtomically(path, serializePreset(granted(preset), path));
    },
    async 'preset:update'({ reference, preset }) {
      const path = ownPath(reference);
      // Throws if it has been damaged, or replaced by a newer version, since it was listed.
      parsePreset(readText(path), path);
      await writeAtomically(path, serializePreset(granted(preset), path));
    },
    async 'preset:rename'({ reference, name }) {
      const path = ownPath(reference);
      await rename(path, freePath(dirname(path), name)).catch(naming(path));
    },
    'preset:delete': (reference) => rm(ownPath(reference)).catch(naming(ownPath(reference))),
  };
}
