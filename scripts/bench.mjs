// `npm run bench`: runs every benchmark, or those named.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runScript } from './setup/commands.mjs';
import { runWithApp } from './setup/run-with-app.mjs';

const SUFFIX = '.bench.ts';

runScript(async () => {
  const files = readdirSync(join(ROOT, 'test/bench')).filter((file) => file.endsWith(SUFFIX));
  const named = process.argv.slice(2);
  for (const file of named.length > 0 ? named.map((name) => name + SUFFIX) : files) {
    const code = await runWithApp(['--import', 'tsx', join('test/bench', file)]);
    if (code !== 0) return code;
  }
  return 0;
});
