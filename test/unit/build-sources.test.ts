import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'pathe';
import { expect, it } from 'vitest';
import { ROOT } from '../../scripts/setup/commands.mjs';
import { SOURCES } from '../../scripts/setup/prepare.mjs';

it('builds again after a change to any file that the build imports', () => {
  const files = SOURCES.flatMap((source) =>
    source.includes('.')
      ? source
      : readdirSync(join(ROOT, source), { recursive: true, encoding: 'utf8' }).map((name) => join(source, name)),
  );
  const imported = files
    .filter((file) => /\.(ts|vue)$/.test(file))
    .flatMap((file) => {
      const references = readFileSync(join(ROOT, file), 'utf8').match(/(?<=from ')\.[^'?]*/g) ?? [];
      return references.map((reference) => join(dirname(file), reference.replace(/\.js$/, '')));
    });
  const known = new Set(files);
  expect(imported).toContain('shared/paths');
  expect(imported.filter((file) => !known.has(file) && !known.has(`${file}.ts`))).toEqual([]);
});
