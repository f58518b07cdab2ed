import { z } from 'zod';
import { FileError, messageOf } from '../problem';
import { withSortedKeys } from './values';

/** One of the JSON formats that users keep. So far each version only adds optional fields, so one schema reads all. */
export interface FileFormat<Schema extends z.ZodType> {
  /** As in "a Celadon project". */
  noun: string;
  format: string;
  version: number;
  schema: Schema;
  /** Changes contents that were read from an older `version`, so that they keep their look. */
  migrate?(contents: z.output<Schema>, version: number): void;
}

const NAME_KEYED_FIELDS = ['values', 'backgroundValues', 'inputs', 'tags', 'globals', 'assigned', 'links'];

export class NewerVersionError extends FileError {}

/** Throws a `FileError` that says what is wrong with the file at `path`. */
export function parseVersioned<Schema extends z.ZodType>(
  text: string,
  path: string,
  type: FileFormat<Schema>,
): z.output<Schema> {
  const header = z
    .looseObject({ format: z.literal(type.format), version: z.int().positive() })
    .safeParse(parseJson(text, path));
  if (!header.success)
    throw new FileError(path, `not a Celadon ${type.noun}: "format" or "version" is missing or wrong`);

  const { format, version, ...body } = header.data;
  if (version > type.version) {
    const message = `saved by a newer Celadon (${format} version ${version}; this one reads ${type.version})`;
    throw new NewerVersionError(path, `${message}. Update Celadon to open it`);
  }
  const parsed = type.schema.safeParse(body);
  if (parsed.success) {
    if (version < type.version) type.migrate?.(parsed.data, version);
    return parsed.data;
  }
  const [{ path: field, message }] = parsed.error.issues;
  throw new FileError(path, [z.core.toDotPath(field), message].filter(Boolean).join(': '));
}

/** The same contents always give the same text, so that files diff well. */
export function serializeVersioned<Schema extends z.ZodType<object>>(
  contents: z.output<Schema>,
  { format, version, schema }: FileFormat<Schema>,
): string {
  // Parsing puts fixed keys in the schema's order; the replacer sorts the rest.
  return `${JSON.stringify({ format, version, ...schema.parse(contents) }, sortNames, 2)}\n`;
}

function sortNames(key: string, value: unknown): unknown {
  if (!NAME_KEYED_FIELDS.includes(key) || typeof value !== 'object' || Array.isArray(value)) return value;
  return withSortedKeys(value!);
}

function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error));
    const line = position ? text.slice(0, Number(position[1])).split('\n').length : undefined;
    throw new FileError(path, `not valid JSON: ${messageOf(error).replace(/\s+/g, ' ')}`, line);
  }
}
