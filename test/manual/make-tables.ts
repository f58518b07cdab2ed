import { writeFileSync } from 'node:fs';
import { PAGES, withCurrentTables } from './parameter-tables';

for (const page of PAGES) writeFileSync(page, await withCurrentTables(page));
