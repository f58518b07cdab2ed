import { createHash } from 'node:crypto';
import { outlineOf } from '#shared/document/keep-outline';
import {
  mapPresetPaths,
  parsePreset,
  PRESET_SUFFIX,
  withNewEffectsOff,
  type Preset,
  type PresetEntry,
  type PresetSource,
} from '#shared/document/preset';
import { pathsSeenBy } from '#shared/document/project-paths';
import { presetProblems } from '#shared/document/stored-values';
import { fileTypeOf } from '#shared/file-types';
import { basename } from '#shared/paths';
import { toProblem, UsageError, type Problem } from '#shared/problem';
import { readText } from './disk';
import { findNamed } from './find-named';
import { readFromHome } from './identity';
import { filesIn, libraryFolders, onceIfBuiltIn, type LibraryFolders } from './library';
import { filesOfShader, readShaderFile, shaderPath } from './shaders';
import { givenPath } from './shares';

export interface ReadPreset {
  entry: PresetEntry;
  /** The preset's file, and all that it leads to. */
  files: string[];
  /** Warnings of the values that its shader cannot use. */
  problems: Problem[];
}

export interface PresetListing extends Omit<ReadPreset, 'entry'> {
  entries: PresetEntry[];
}

export const presetFolders = (opened?: string): LibraryFolders => libraryFolders('presets', opened);

/** A file that cannot be read is skipped, with a warning. */
export function listPresets(folders: LibraryFolders): PresetListing {
  const listing: PresetListing = { entries: [], files: [], problems: [] };
  for (const [source, folder] of Object.entries(folders)) {
    for (const path of filesIn(folder, 'preset')) {
      try {
        const { entry, files, problems } = readPreset(path, source as PresetSource);
        listing.entries.push(entry);
        listing.files.push(...files);
        listing.problems.push(...problems);
      } catch (error) {
        listing.files.push(path);
        listing.problems.push({ ...toProblem(error, path), file: path, severity: 'warning' });
      }
    }
  }
  return listing;
}

export function readPreset(path: string, source: PresetSource = 'project'): ReadPreset {
  return onceIfBuiltIn(path, source, () => readAfresh(path, source));
}

function readAfresh(path: string, source: PresetSource): ReadPreset {
  const text = readText(path);
  const namedIn = (preset: Preset): string[] => pathsSeenBy((map) => mapPresetPaths(preset, map));
  const stored = readFromHome(path, (home) => parsePreset(text, home), namedIn).contents;
  const shader = readShaderFile(shaderPath('material', stored.shader));
  const preset = withNewEffectsOff(stored, shader.parameters);
  const name = presetName(path);
  const revision = createHash('sha1')
    .update(JSON.stringify([preset, shader]))
    .digest('hex');
  return {
    entry: { reference: `${source}:${name}`, source, name, path, preset, outline: outlineOf(shader), revision },
    files: [path, ...namedIn(preset), ...filesOfShader(shader)],
    problems: presetProblems(stored, shader, path),
  };
}

/** The file for `--preset`: a path, or a name that is looked for beside `input`, then the user's, then built in. */
export function findPreset(nameOrFile: string, input: string): string {
  if (fileTypeOf(nameOrFile) === 'preset') return givenPath(nameOrFile);
  const known = Object.values(presetFolders(input)).flatMap((folder) => filesIn(folder, 'preset'));
  const found = findNamed(known, presetName, nameOrFile);
  if (found) return found;
  throw new UsageError(`--preset ${nameOrFile}: not found. There are: ${known.map(presetName).join(', ')}`);
}

export function presetName(path: string): string {
  return basename(path).slice(0, -PRESET_SUFFIX.length);
}
