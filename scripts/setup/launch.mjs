import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { IS_ROOT_USER, ROOT } from './commands.mjs';
import { prepare } from './prepare.mjs';

export const HAS_DISPLAY = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Chromium's switches for this machine. @param {boolean} withDisplay */
export function chromiumSwitches(withDisplay) {
  const hasGpu = process.platform !== 'linux' || ['/dev/dri', '/dev/nvidiactl'].some((device) => existsSync(device));
  return [
    '--disable-background-networking',
    '--disable-component-update',
    // Chromium refuses to start as root with its sandbox on.
    ...(IS_ROOT_USER ? ['--no-sandbox'] : []),
    ...(withDisplay ? [] : ['--ozone-platform=headless', '--use-angle=swiftshader']),
    // Chromium blocks Mesa's software renderer, which is faster than its own.
    ...(withDisplay && !hasGpu ? ['--ignore-gpu-blocklist'] : []),
  ];
}

/** The environment for Electron. Some editors' terminals would turn it into plain Node. @returns {NodeJS.ProcessEnv} */
export function electronEnvironment() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => name !== 'ELECTRON_RUN_AS_NODE'));
}

/** Waits for a child process, passing signals on, and gives its exit code. @param {import('node:child_process').ChildProcess} child */
export async function exitCodeOf(child) {
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) process.on(signal, () => child.kill(signal));
  const [code, signal] = /** @type {[number | null, NodeJS.Signals]} */ (await once(child, 'close'));
  return code ?? 128 + constants.signals[signal];
}

/** Runs Node with everything that drives the real app: a build, Electron and a display. @param {string[]} args */
export async function runWithApp(args) {
  const env = { ...electronEnvironment(), CELADON_ELECTRON: await prepare({ virtualDisplay: !HAS_DISPLAY }) };
  const display = HAS_DISPLAY ? [] : ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1080x24'];
  const [program, ...rest] = [...display, process.execPath, ...args];
  return exitCodeOf(spawn(program, rest, { cwd: ROOT, env, stdio: 'inherit' }));
}
