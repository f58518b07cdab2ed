import { writeFileSync } from 'node:fs';
import { PAGES, withCurrentTables } from './parameter-tables';
import { SCHEMAS } from './schemas';

for (const page of PAGES) writeFileSync(page, await withCurrentTables(page));
for (const [path, text] of SCHEMAS) writeFileSync(path, await text());
