import { dirname, relative, resolve } from 'pathe';
import { z } from 'zod';
import { isBuiltInShader, isRemote } from '../file-types';
import { FileError, messageOf } from '../problem';
import { projectSchema, type Project } from './project';
import { mapPaths } from './project-paths';

export const PROJECT_FORMAT = 'celadon-project';
export const PROJECT_VERSION = 1;

const headerSchema = z.looseObject({ format: z.literal(PROJECT_FORMAT), version: z.int().positive() });
const NAME_KEYED_FIELDS = ['values', 'backgroundValues', 'inputs', 'tags', 'globals'];

export class NewerVersionError extends FileError {}

/** Reads the text of the `*.celadon` file at `path`. Throws a `FileError` that says what is wrong with it. */
export function parseProject(text: string, path: string): Project {
  const header = headerSchema.safeParse(parseJson(text, path));
  if (!header.success) throw new FileError(path, `not a Celadon project: "format" or "version" is missing or wrong`);

  const { format, version, ...body } = header.data;
  if (version > PROJECT_VERSION) {
    const message = `saved by a newer Celadon (${format} version ${version}; this one reads ${PROJECT_VERSION})`;
    throw new NewerVersionError(path, `${message}. Update Celadon to open it`);
  }

  const project = projectSchema.safeParse(body);
  if (!project.success) {
    const [{ path: field, message }] = project.error.issues;
    throw new FileError(path, [z.core.toDotPath(field), message].filter(Boolean).join(': '));
  }
  return mapPaths(project.data, (reference) => {
    if (isRemote(reference)) throw new FileError(path, `"${reference}" is on the network. Use a local copy`);
    return resolve(dirname(path), reference);
  });
}

/** The same project always gives the same text, so that it diffs well. */
export function serializeProject(project: Project, path: string): string {
  const portable = mapPaths(project, (file) => {
    const reference = relative(dirname(path), file);
    return isBuiltInShader(reference) ? `./${reference}` : reference;
  });
  // Parsing puts fixed keys in the schema's order; the replacer sorts the rest.
  const contents = { format: PROJECT_FORMAT, version: PROJECT_VERSION, ...projectSchema.parse(portable) };
  return `${JSON.stringify(contents, sortNames, 2)}\n`;
}

function sortNames(key: string, value: unknown): unknown {
  if (!NAME_KEYED_FIELDS.includes(key) || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value!).sort(([a], [b]) => (a < b ? -1 : 1)));
}

export function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error));
    const line = position ? text.slice(0, Number(position[1])).split('\n').length : undefined;
    throw new FileError(path, `not valid JSON: ${messageOf(error).replace(/\s+/g, ' ')}`, line);
  }
}
