// `npm test`: sets the checkout up, then runs vitest with the given arguments.
import { runScript } from './setup/commands.mjs';
import { runWithApp } from './setup/launch.mjs';

runScript(() => runWithApp(['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)]));
