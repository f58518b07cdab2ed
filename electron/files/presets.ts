import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { app } from 'electron';
import { basename, dirname, resolve } from 'pathe';
import {
  mapPresetPaths,
  parsePreset,
  PRESET_SUFFIX,
  withNewEffectsOff,
  type PresetEntry,
  type PresetSource,
} from '#shared/document/preset';
import { fileTypeOf } from '#shared/file-types';
import { toProblem, UsageError, type Problem } from '#shared/problem';
import { ASSETS_FOLDER } from '../locations';
import type { FileAccess } from './access';
import { readText } from './disk';
import { readShaderFile, shaderPath } from './shaders';

export interface PresetListing {
  entries: PresetEntry[];
  /** Of the files that were skipped. */
  problems: Problem[];
  /** The shader files that the presets use. */
  dependencies: string[];
}

export type PresetFolders = Partial<Record<PresetSource, string>>;

/** Project presets lie in `presets/` beside the open project or model. */
export function presetFolders(opened?: string): PresetFolders {
  return {
    project: opened && resolve(dirname(opened), 'presets'),
    user: resolve(app.getPath('userData'), 'presets'),
    'built-in': resolve(ASSETS_FOLDER, 'presets'),
  };
}

export function listPresets(folders: PresetFolders, access: FileAccess): PresetListing {
  const listing: PresetListing = { entries: [], problems: [], dependencies: [] };
  for (const [source, folder] of Object.entries(folders)) {
    for (const path of presetFilesIn(folder)) {
      try {
        const { entry, files } = readPreset(path, source as PresetSource, access);
        listing.entries.push(entry);
        if (source !== 'built-in') listing.dependencies.push(...files);
      } catch (error) {
        listing.problems.push({ ...toProblem(error, path), file: path, severity: 'warning' });
      }
    }
  }
  return listing;
}

/** Grants the files that the preset refers to. */
export function readPreset(
  path: string,
  source: PresetSource,
  access: FileAccess,
): { entry: PresetEntry; files: string[] } {
  const stored = mapPresetPaths(parsePreset(readText(path), path), (file) => access.grant(file));
  const shader = readShaderFile(shaderPath('material', stored.shader));
  const preset = withNewEffectsOff(stored, shader.parameters);
  const name = nameOf(path);
  const revision = createHash('sha1')
    .update(JSON.stringify([preset, shader]))
    .digest('hex');
  return { entry: { reference: `${source}:${name}`, source, name, path, preset, revision }, files: shader.files };
}

/** The file for `--preset`: a path, or a name that is looked for beside `input`, then the user's, then built in. */
export function findPreset(nameOrFile: string, input: string): string {
  if (fileTypeOf(nameOrFile) === 'preset') return resolve(nameOrFile);
  const known = Object.values(presetFolders(input)).flatMap(presetFilesIn);
  const found = known.find((path) => nameOf(path) === nameOrFile);
  if (found) return found;
  throw new UsageError(`--preset ${nameOrFile}: not found. There are: ${known.map(nameOf).join(', ')}`);
}

function nameOf(path: string): string {
  return basename(path).slice(0, -PRESET_SUFFIX.length);
}

function presetFilesIn(folder: string | undefined): string[] {
  if (!folder || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder)
    .filter((name) => fileTypeOf(name) === 'preset')
    .map((name) => resolve(folder, name));
}
