import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { MANIFEST_FILE } from '#shared/bundle/format';
import { LOOK_FILE } from '#shared/bundle/scene-look';
import { PRESET_FILE } from '#shared/document/preset';
import { PROJECT_FILE } from '#shared/document/project-file';
import { SNAPSHOT_FILE } from '#shared/document/snapshot-file';
import { GRAPH_FILE } from '#shared/graph/graph-file';
import { STYLE_FILE } from '#shared/styles/style';

const STORED = join(import.meta.dirname, '../stored');
const isJson = (name: string) => /\.(json|celadon)$/.test(name);

const stored = readdirSync(STORED, { recursive: true, encoding: 'utf8' })
  .flatMap((name): Uint8Array[] => {
    const read = () => readFileSync(join(STORED, name));
    if (name.endsWith('.zip')) return Object.values(unzipSync(read(), { filter: (file) => isJson(file.name) }));
    return isJson(name) ? [read()] : [];
  })
  .map((bytes) => JSON.parse(strFromU8(bytes)));

it.each([PROJECT_FILE, PRESET_FILE, GRAPH_FILE, LOOK_FILE, MANIFEST_FILE, STYLE_FILE, SNAPSHOT_FILE])(
  'test/stored holds a $noun of each version up to $version',
  ({ format, version }) => {
    const versions = stored.filter((file) => file.format === format).map((file) => file.version);
    expect(new Set(versions)).toEqual(new Set(Array.from({ length: version }, (_, at) => at + 1)));
  },
);
