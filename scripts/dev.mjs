// `npm run dev`: the studio with live reload of Celadon's own code.
import { spawn } from 'node:child_process';
import { ROOT, runScript } from './setup/commands.mjs';
import { chromiumSwitches, electronEnvironment, exitCodeOf } from './setup/launch.mjs';
import { ELECTRON_VITE, prepare } from './setup/prepare.mjs';

runScript(async () => {
  const env = { ...electronEnvironment(), ELECTRON_EXEC_PATH: await prepare({ build: false }) };
  const args = [ELECTRON_VITE, 'dev', '--watch', '--', ...chromiumSwitches(true)];
  return exitCodeOf(spawn(process.execPath, args, { cwd: ROOT, env, stdio: 'inherit' }));
});
