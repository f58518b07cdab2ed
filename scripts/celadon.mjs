#!/usr/bin/env node
// The `celadon` command of an installed package, which is already built.
import { runScript } from './setup/commands.mjs';
import { ensureElectron } from './setup/electron.mjs';
import { runCeladon } from './setup/launch.mjs';

runScript(() => runCeladon(ensureElectron()));
