// Brings a checkout to the point where it can run. Each step is skipped when its result is current.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, run, say } from './commands.mjs';
import { ensureElectron } from './electron.mjs';
import { DISPLAY_PROGRAMS } from './system-packages.mjs';

/** All that a build is made from. */
export const SOURCES = [
  'electron',
  'renderer',
  'shared',
  'electron.vite.config.ts',
  'scripts/ao-kernels.ts',
  'scripts/build-runtime.ts',
  'scripts/worker-licenses.ts',
  'assets/shaders/materials/cel.glsl',
  'assets/shaders/materials/toon.glsl',
  'package-lock.json',
];
export const ELECTRON_VITE = join(ROOT, 'node_modules/electron-vite/bin/electron-vite.js');

/**
 * @param {{ virtualDisplay?: boolean, build?: boolean }} [needs]
 * @returns {Promise<string>} Electron's executable.
 */
export function prepare({ virtualDisplay = false, build = true } = {}) {
  return withCheckoutLocked(() => {
    installDependencies();
    const electron = ensureElectron(virtualDisplay ? DISPLAY_PROGRAMS : {});
    if (build) buildWhenStale();
    return electron;
  });
}

/** npm has installed the dependencies by now, except under `npm pack` on a bare clone. */
export function prepareToPack() {
  return withCheckoutLocked(() => {
    if (!existsSync(ELECTRON_VITE)) installDependencies();
    buildWhenStale();
  });
}

function installDependencies() {
  const lockFile = createHash('sha256')
    .update(readFileSync(join(ROOT, 'package-lock.json')))
    .digest('hex');
  whenChanged('node_modules/.celadon-installed', lockFile, () => {
    say('installing dependencies');
    // No dependency needs its install script, and our own would wait for the lock that this holds.
    run('npm', ['ci', '--global=false', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], {
      shell: process.platform === 'win32',
    });
  });
}

function buildWhenStale() {
  const hash = createHash('sha256');
  for (const source of SOURCES.map((name) => join(ROOT, name))) {
    const names = statSync(source).isDirectory() ? readdirSync(source, { recursive: true, encoding: 'utf8' }) : [''];
    for (const name of names.sort()) {
      const stats = statSync(join(source, name));
      if (stats.isFile()) hash.update(`${name} ${stats.size} ${stats.mtimeMs}\n`);
    }
  }
  // `npm run dev` empties this folder, and so removes the stamp along with the build it describes.
  whenChanged('out/main/.built', hash.digest('hex'), () => {
    say('building');
    const env = { ...process.env, NODE_ENV: 'production' };
    run(process.execPath, [ELECTRON_VITE, 'build'], { env });
    run(process.execPath, ['--import', 'tsx', 'scripts/build-runtime.ts'], { env });
  });
}

/** @param {string} stampFile @param {string} fingerprint @param {() => void} step */
function whenChanged(stampFile, fingerprint, step) {
  const stamp = join(ROOT, stampFile);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === fingerprint) return;
  rmSync(stamp, { force: true });
  step();
  writeFileSync(stamp, fingerprint);
}

/**
 * Commands started together must not install or build over each other.
 * @template Result @param {() => Result} steps
 */
async function withCheckoutLocked(steps) {
  const unlock = await lockCheckout();
  try {
    return steps();
  } finally {
    unlock();
  }
}

async function lockCheckout() {
  const lock = join(ROOT, 'out/.preparing');
  mkdirSync(join(ROOT, 'out'), { recursive: true });
  for (;;) {
    try {
      writeFileSync(lock, String(process.pid), { flag: 'wx' });
      return () => rmSync(lock, { force: true });
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
      await sleep(50);
      if (isAbandoned(lock)) rmSync(lock, { force: true });
    }
  }
}

/** @param {string} lock */
function isAbandoned(lock) {
  try {
    return !process.kill(Number(readFileSync(lock, 'utf8')) || process.pid, 0);
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === 'ESRCH';
  }
}
