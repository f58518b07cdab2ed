#!/usr/bin/env node
// The `celadon` command of an installed package, which is already built.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runScript } from './setup/commands.mjs';
import { ensureElectron } from './setup/electron.mjs';
import { runCeladon } from './setup/launch.mjs';

runScript(async () => {
  if (!existsSync(join(ROOT, 'out/main/index.js'))) throw new Error('this checkout is not built. Run `npm start` once');
  return runCeladon(ensureElectron());
});
