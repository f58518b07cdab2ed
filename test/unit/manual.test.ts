import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { PAGES, withCurrentTables } from '../manual/parameter-tables';

it.each(PAGES)('%s lists the parameters that its shaders have (else run `npm run docs tables`)', async (page) => {
  expect(readFileSync(page, 'utf8')).toBe(await withCurrentTables(page));
});
