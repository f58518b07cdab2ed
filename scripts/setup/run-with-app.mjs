import { spawn } from 'node:child_process';
import { ROOT } from './commands.mjs';
import { electronEnvironment, exitCodeOf, HAS_DISPLAY } from './launch.mjs';
import { prepare } from './prepare.mjs';

/** Runs Node with everything that drives the real app: a build, Electron and a display. @param {string[]} args */
export async function runWithApp(args) {
  const env = { ...electronEnvironment(), CELADON_ELECTRON: await prepare({ virtualDisplay: !HAS_DISPLAY }) };
  const display = HAS_DISPLAY ? [] : ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1080x24'];
  const [program, ...rest] = [...display, process.execPath, ...args];
  return exitCodeOf(spawn(program, rest, { cwd: ROOT, env, stdio: 'inherit' }));
}
