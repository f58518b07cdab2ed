// `npm test`: sets the checkout up, then runs vitest with the given arguments.
import { IS_ROOT_USER, isInstalled, runScript } from './setup/commands.mjs';
import { runWithApp } from './setup/run-with-app.mjs';
import { ensureSystemPackages } from './setup/system-packages.mjs';

runScript(async () => {
  // One test runs the example page in plain Chromium, and skips without it. It is too large to demand of everyone.
  if (IS_ROOT_USER && isInstalled('apt-get')) ensureSystemPackages({}, { chromium: 'chromium' });
  return runWithApp(['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)]);
});
