// Files that we bring into someone's folder again and again, by import or export, and that they may edit in between.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { FolderChanges } from '#shared/bundle/requests';
import { extensionOf, fileTypeOf } from '#shared/file-types';
import { resolve } from '#shared/paths';
import { exists, readBytes, readOptionalJson, stampOf } from '../files/disk';

const byName = z.record(z.string(), z.string());
const entrySchema = z.object({
  /** The name of the bundle or scene. */
  from: z.string(),
  /** The fingerprints of its files as they arrived. */
  files: byName,
  /** The whole text of those that are merged. */
  texts: byName.optional(),
});
export type RecordEntry = z.infer<typeof entrySchema>;

export interface Delivery {
  folder: string;
  /** The file in the folder that remembers each earlier delivery. */
  recordName: string;
  from: string;
  incoming: Map<string, Uint8Array>;
  /** Of a file that the last delivery had and this one lacks. */
  mayRemove(name: string): boolean;
}

export interface Comparison {
  changes: FolderChanges;
  /** The fingerprints of what comes in. */
  theirs: RecordEntry['files'];
  /** The last delivery of the same name, and all others. */
  last: RecordEntry;
  others: RecordEntry[];
}

const ofBytes = new WeakMap<Uint8Array, string>();
const onDisk = new Map<string, { stamp: string; fingerprint: string }>();

/** Three ways: what comes in, what the folder holds, and what the last delivery put there. */
export async function compareFolder({ folder, recordName, from, incoming, mayRemove }: Delivery): Promise<Comparison> {
  const theirs = Object.fromEntries([...incoming].map(([name, bytes]) => [name, fingerprintOf(name, bytes)]));
  const record = readRecord(folder, recordName);
  const last = record.find((entry) => entry.from === from) ?? { from, files: {} };
  const others = record.filter((entry) => entry.from !== from);

  const changes: FolderChanges = { fresh: [], replaced: [], removed: [], kept: [], contested: [] };
  for (const name of new Set([...incoming.keys(), ...Object.keys(last.files).filter(mayRemove)])) {
    const [mine, base] = [await fingerprintAt(resolve(folder, name)), last.files[name]];
    if (mine === theirs[name]) continue;
    const isUntouched = mine === base && !others.some(({ files }) => files[name] === mine);
    if (mine === undefined) changes.fresh.push(name);
    else if (isUntouched) changes[incoming.has(name) ? 'replaced' : 'removed'].push(name);
    else if (incoming.has(name)) changes[theirs[name] === base ? 'kept' : 'contested'].push(name);
  }
  return { changes, theirs, last, others };
}

/** Without a readable record, every file that differs counts as someone else's, so nothing is lost. */
export function readRecord(folder: string, recordName: string): RecordEntry[] {
  return readOptionalJson(resolve(folder, recordName), z.array(entrySchema)) ?? [];
}

export function recordBytes(entries: RecordEntry[]): Uint8Array {
  return Buffer.from(`${JSON.stringify(entries, null, 2)}\n`);
}

/** Line endings and a byte order mark do not count: version control and editors change those by themselves. */
function fingerprintOf(name: string, bytes: Uint8Array): string {
  if (!ofBytes.has(bytes)) {
    const isText = fileTypeOf(name) !== 'image' && extensionOf(name) !== 'glb';
    const contents = isText ? new TextDecoder().decode(bytes).replaceAll('\r\n', '\n') : bytes;
    ofBytes.set(bytes, createHash('sha256').update(contents).digest('hex'));
  }
  return ofBytes.get(bytes)!;
}

/** Nothing for a missing file. One that has not been saved since is not read again. */
async function fingerprintAt(path: string): Promise<string | undefined> {
  if (!exists(path)) return undefined;
  const stamp = stampOf(path);
  if (onDisk.get(path)?.stamp !== stamp)
    onDisk.set(path, { stamp, fingerprint: fingerprintOf(path, await readBytes(path)) });
  return onDisk.get(path)!.fingerprint;
}
