import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import { IS_ROOT_USER, ROOT, say } from './commands.mjs';

export const HAS_DISPLAY = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Celadon marks its own stderr lines with this. The rest is Chromium's log, shown only after a crash. */
const OWN_LINE = '\x1e';
const NO_DISPLAY_SERVER = /Missing X server|platform failed to initialize/;

/**
 * Runs the app with this script's arguments, and gives its exit code.
 * @param {string} electron @param {string} [cwd] @returns {Promise<number>}
 */
export async function runCeladon(electron, cwd, withDisplay = HAS_DISPLAY) {
  const env = { ...electronEnvironment(), CELADON_LAUNCHER: String(process.pid) };
  const args = [...chromiumSwitches(withDisplay), ROOT, '--', ...process.argv.slice(2)];
  const child = spawn(electron, args, { cwd, env, stdio: ['ignore', 'inherit', 'pipe'] });
  let log = '';
  createInterface(child.stderr).on('line', (line) => {
    if (line.includes(OWN_LINE)) console.error(line.slice(line.indexOf(OWN_LINE) + 1));
    else log = `${log}${line}\n`.slice(-4000);
  });

  const code = await exitCodeOf(child);
  if (withDisplay && code !== 0 && NO_DISPLAY_SERVER.test(log)) return runCeladon(electron, cwd, false);
  if (code > 2 && !child.killed) say(`Electron stopped unexpectedly\n${log}`);
  return code;
}

/** Chromium's switches for this machine. @param {boolean} withDisplay */
export function chromiumSwitches(withDisplay) {
  const hasGpu = process.platform !== 'linux' || ['/dev/dri', '/dev/nvidiactl'].some((device) => existsSync(device));
  return [
    '--disable-background-networking',
    '--disable-component-update',
    // Chromium refuses to start as root with its sandbox on.
    ...(IS_ROOT_USER ? ['--no-sandbox'] : []),
    ...(withDisplay ? [] : ['--ozone-platform=headless', '--use-angle=swiftshader']),
    // Chromium blocks Mesa's software renderer, which is faster than its own at WebGL but slower at the panels.
    ...(withDisplay && !hasGpu ? ['--ignore-gpu-blocklist', '--disable-gpu-compositing'] : []),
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
