import { createHash } from 'node:crypto';
import { presetSchema, type PresetSource } from '#shared/document/preset';
import { pathsSeenBy } from '#shared/document/project-paths';
import { presetProblems } from '#shared/document/stored-values';
import { fileTypeOf } from '#shared/file-types';
import { basename, dirname, resolve } from '#shared/paths';
import { FileError, toProblem, UsageError, type Problem } from '#shared/problem';
import type { ShaderKind } from '#shared/shader/definition';
import type { Kind } from '#shared/styles/kinds';
import { outfitsOf, type PresetFinder } from '#shared/styles/outfits';
import {
  mapStylePaths,
  parseStyle,
  STYLE_SUFFIX,
  type Rule,
  type StyleEntry,
  type StyleFile,
  type StyleSource,
} from '#shared/styles/style';
import { readText } from './disk';
import { findNamed } from './find-named';
import { readFromHome } from './identity';
import { filesIn, libraryFolders, onceIfBuiltIn, type LibraryFolders } from './library';
import { presetFolders, presetName, readPreset } from './presets';
import { filesOfShader, readShaderFile, shaderPath } from './shaders';
import { givenPath } from './shares';

export interface ReadStyle {
  entry: StyleEntry;
  /** All that it is read from, or leads to. */
  files: string[];
  problems: Problem[];
}

export const styleFolders = (opened?: string): LibraryFolders => libraryFolders('styles', opened);

const nameOf = (path: string): string => basename(path).slice(0, -STYLE_SUFFIX.length);

interface Found {
  path: string;
  source: StyleSource;
}

function stylesNear(opened?: string): Found[] {
  return Object.entries(styleFolders(opened)).flatMap(([source, folder]) =>
    filesIn(folder, 'style').map((path) => ({ path, source: source as PresetSource })),
  );
}

/** A file that cannot be read is skipped, with a warning. */
export function listStyles(
  opened?: string,
  chosen: string[] = [],
): Omit<ReadStyle, 'entry'> & { entries: StyleEntry[] } {
  const near = stylesNear(opened);
  const elsewhere = chosen.filter((path) => !near.some((found) => found.path === path));
  const read = [...near, ...elsewhere.map((path): Found => ({ path, source: 'file' }))].map(({ path, source }) => {
    try {
      const { entry, ...rest } = readStyle(path, source, opened);
      return { entries: [entry], ...rest };
    } catch (error) {
      const problem: Problem = { ...toProblem(error, path), severity: 'warning' };
      return { entries: [], files: [path, problem.file], problems: [problem] };
    }
  });
  return {
    entries: read.flatMap(({ entries }) => entries),
    files: read.flatMap(({ files }) => files),
    problems: read.flatMap(({ problems }) => problems),
  };
}

/** For `--style`: a path, or a name that is looked for beside `input`, then the user's, then built in. */
export function findStyle(nameOrFile: string, input: string): Found {
  if (fileTypeOf(nameOrFile) === 'style') return { path: givenPath(nameOrFile), source: 'file' };
  const known = stylesNear(input);
  const found = findNamed(known, ({ path }) => nameOf(path), nameOrFile);
  if (found) return found;
  const names = [...new Set(known.map(({ path }) => nameOf(path)))].join(', ');
  throw new UsageError(`--style ${nameOrFile}: not found. Give a *${STYLE_SUFFIX} file, or one of: ${names}`);
}

/** `opened` is the project or model, whose presets the style may name. */
export function readStyle(path: string, source: StyleSource, opened?: string): ReadStyle {
  return onceIfBuiltIn(path, source, () => readAfresh(path, source, opened));
}

function readAfresh(path: string, source: StyleSource, opened?: string): ReadStyle {
  if (fileTypeOf(path) !== 'style') throw new FileError(path, `a style's file name ends in ${STYLE_SUFFIX}`);
  const text = readText(path);
  const namedIn = (file: StyleFile): string[] => pathsSeenBy((map) => mapStylePaths(file, map));
  const file = readFromHome(path, (home) => parseStyle(text, home), namedIn).contents;
  const [files, problems, revisions]: [string[], Problem[], unknown[]] = [[path, ...namedIn(file)], [], []];

  // A built-in style never takes a user's preset that happens to have the same name.
  const folders = Object.entries(presetFolders(opened)).filter(([from]) => source !== 'built-in' || from === source);
  const known = folders.flatMap(([from, folder]) => filesIn(folder, 'preset').map((at) => ({ at, from })));
  // A style that was handed on may have its presets beside it, or beside its folder.
  const beside = [dirname(path), resolve(dirname(path), '../presets')].flatMap((folder) => filesIn(folder, 'preset'));
  const presets = new Map<string, ReturnType<PresetFinder>>();
  function findPreset(given: string, kind: Kind): ReturnType<PresetFinder> {
    if (presets.has(given)) return presets.get(given)!;
    const isGiven = (at: string): boolean => at === given || presetName(at) === given;
    const found = (source === 'file' ? beside.find(isGiven) : undefined) ?? known.find(({ at }) => isGiven(at))?.at;
    const listed = known.find(({ at }) => at === found);
    if (!found && fileTypeOf(given) !== 'preset') {
      const names = known.map(({ at }) => presetName(at)).join(', ');
      throw new FileError(path, `materials.${kind}.preset: there is no preset "${given}". There are: ${names}`);
    }
    const { entry, ...read } = readPreset(found ?? given, listed?.from as PresetSource | undefined);
    files.push(...read.files);
    problems.push(...read.problems);
    revisions.push(entry.revision);
    presets.set(given, { preset: entry.preset, reference: listed && entry.reference });
    return presets.get(given)!;
  }

  const shaders = new Map<string, ReturnType<typeof readShaderFile>>();
  function check(field: string, kind: ShaderKind, reference: string, given: Partial<Rule>): void {
    let at: string;
    try {
      at = shaderPath(kind, reference);
    } catch (error) {
      throw new FileError(path, `${field}.shader: ${toProblem(error, path).message}`);
    }
    const shader = shaders.get(at) ?? readShaderFile(at);
    shaders.set(at, shader);
    const { values, scaled, backgroundValues, inputs } = given;
    const asPreset = presetSchema.parse({ values: { ...values, ...scaled }, backgroundValues, inputs });
    for (const problem of presetProblems(asPreset, shader, path))
      problems.push({ ...problem, message: `${field}.${problem.message}` });
  }

  const outfits = outfitsOf(file, findPreset);
  const { materials, ...rest } = file;
  for (const [kind, rule] of Object.entries(materials))
    check(`materials.${kind}`, 'material', outfits[kind as Kind].shader, rule);
  for (const [at, effect] of file.post.entries()) check(`post[${at}]`, 'post', effect.shader, effect);

  const style = { ...rest, name: nameOf(path), outfits };
  const revision = createHash('sha1')
    .update(JSON.stringify([style, revisions, [...shaders.values()]]))
    .digest('hex');
  return {
    entry: { reference: `${source}:${style.name}`, source, path, style, revision },
    files: [...files, ...[...shaders.values()].flatMap(filesOfShader)],
    problems,
  };
}
