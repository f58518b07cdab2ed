// `npm start`: sets the checkout up, then runs Celadon with the given arguments.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { ROOT, runScript, say } from './setup/commands.mjs';
import { chromiumSwitches, electronEnvironment, exitCodeOf, HAS_DISPLAY } from './setup/launch.mjs';
import { prepare } from './setup/prepare.mjs';

/** Celadon marks its own stderr lines with this. The rest is Chromium's log, shown only after a crash. */
const OWN_LINE = '\x1e';
const NO_DISPLAY_SERVER = /Missing X server|platform failed to initialize/;

const args = process.argv.slice(2);
// npm runs scripts in the package's folder, but paths are relative to where the user typed.
const isUnderNpm = process.env.npm_lifecycle_event === 'start';
const cwd = isUnderNpm ? process.env.INIT_CWD : undefined;
const parent = process.ppid;

/** @param {string} electron @param {boolean} withDisplay @returns {Promise<number>} */
async function launch(electron, withDisplay) {
  const env = { ...electronEnvironment(), CELADON_LAUNCHER: String(process.pid) };
  const child = spawn(electron, [...chromiumSwitches(withDisplay), ROOT, '--', ...args], {
    cwd,
    env,
    stdio: ['ignore', 'inherit', 'pipe'],
  });
  // Stopping npm ends only the shell between it and this script.
  if (isUnderNpm) setInterval(() => process.ppid === parent || child.kill(), 500).unref();
  let log = '';
  createInterface(child.stderr).on('line', (line) => {
    if (line.includes(OWN_LINE)) console.error(line.slice(line.indexOf(OWN_LINE) + 1));
    else log = `${log}${line}\n`.slice(-4000);
  });

  const code = await exitCodeOf(child);
  if (withDisplay && code !== 0 && NO_DISPLAY_SERVER.test(log)) return launch(electron, false);
  if (code > 2 && !child.killed) say(`Electron stopped unexpectedly\n${log}`);
  return code;
}

runScript(async () => launch(await prepare(), HAS_DISPLAY));
