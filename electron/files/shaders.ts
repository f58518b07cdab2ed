import { lstatSync, readdirSync } from 'node:fs';
import { BUILT_IN_TEXTURE, isBuiltInShader, isGraphFile } from '#shared/file-types';
import { readGraph } from '#shared/graph/read-graph';
import type { ShaderSummary } from '#shared/ipc';
import { basename, dirname, isAbsolute, relative, resolve } from '#shared/paths';
import { FileError } from '#shared/problem';
import type { ShaderDefinition, ShaderKind } from '#shared/shader/definition';
import { defaultImagesOf } from '#shared/shader/parameter-values';
import { readShader } from '#shared/shader/reflect';
import { relinkShader } from '#shared/shader/relink';
import { LIBRARY_FOLDER, SHADER_FOLDER } from '../locations';
import { exists, readText } from './disk';
import { openNodeLibrary } from './graphs';
import { readFromHome } from './identity';
import { remembering } from './remembering';

const FOLDERS: Record<ShaderKind, string> = { material: 'materials', post: 'post', view: 'views' };

export function builtInShaderNames(kind: ShaderKind): string[] {
  return readdirSync(resolve(SHADER_FOLDER, FOLDERS[kind])).map((file) => basename(file, '.glsl'));
}

export function shaderPath(kind: ShaderKind, reference: string): string {
  if (!isBuiltInShader(reference)) return reference;
  const names = builtInShaderNames(kind);
  if (names.includes(reference)) return resolve(SHADER_FOLDER, FOLDERS[kind], `${reference}.glsl`);
  throw new FileError(reference, `no built-in ${kind} shader has this name. There are: ${names.join(', ')}`);
}

/** Every preset and style asks for its shader, at each opening. */
const readGlsl = remembering((path, readText) => readShader(path, { libraryFolder: LIBRARY_FOLDER, readText }));

export function readShaderFile(path: string): ShaderDefinition {
  if (isGraphFile(path)) return readGraph(path, openNodeLibrary());
  if (!exists(path) || !lstatSync(path).isSymbolicLink()) return readGlsl(path);
  const { contents } = readFromHome(path, readGlsl, filesOfShader);
  return { ...contents, files: [...new Set([...contents.files, path])] };
}

/** Its includes, and the images that its annotations name. */
export function filesOfShader({ files, parameters }: ShaderDefinition): string[] {
  return [...files, ...defaultImagesOf(parameters).filter((image) => !image.startsWith(BUILT_IN_TEXTURE))];
}

export function listBuiltInShaders(kind: ShaderKind): ShaderSummary[] {
  return builtInShaderNames(kind).map((reference) => {
    const { label, description, view, isFinish, order } = readShaderFile(shaderPath(kind, reference));
    return { reference, kind, label, description, shortcut: view.shortcut, isFinish, order };
  });
}

export function templatePath(kind: ShaderKind): string {
  return resolve(SHADER_FOLDER, 'templates', `${kind}.glsl`);
}

/** The text of `source` for a file at `destination`, with its includes and default images still found. */
export function relocatedShaderText(source: string, destination: string): string {
  return relinkShader(readText(source), source, (reference) =>
    isAbsolute(reference) ? relative(dirname(destination), reference) : undefined,
  );
}
