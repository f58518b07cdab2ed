// `npm run package`: the desktop app, in dist/. Arguments go to electron-builder, such as `--win` or `--dir`.
import { spawn } from 'node:child_process';
import { dirname } from 'node:path';
import { ASSEMBLED_ELECTRON, ASSEMBLED_VERSION } from './setup/assemble-runtime.mjs';
import { ROOT, runScript } from './setup/commands.mjs';
import { exitCodeOf } from './setup/launch.mjs';
import { prepare } from './setup/prepare.mjs';

runScript(async () => {
  const electron = await prepare();
  const assembled = [`-c.electronDist=${dirname(electron)}`, `-c.electronVersion=${ASSEMBLED_VERSION}`];
  const args = [
    'node_modules/electron-builder/cli.js',
    '--config=scripts/packaging/electron-builder.mjs',
    '--publish=never',
    ...(electron === ASSEMBLED_ELECTRON ? assembled : []),
    ...process.argv.slice(2),
  ];
  return exitCodeOf(spawn(process.execPath, args, { cwd: ROOT, stdio: 'inherit' }));
});
