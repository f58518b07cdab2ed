// Brings a checkout to the point where it can run. Each step is skipped when its result is current.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ASSEMBLED_ELECTRON, assembleRuntime } from './assemble-runtime.mjs';
import { ROOT, run, say } from './commands.mjs';
import { ASSEMBLED_LIBRARIES, DISPLAY_PROGRAMS, ELECTRON_LIBRARIES, ensureSystemPackages } from './system-packages.mjs';

const SOURCES = [
  'electron',
  'renderer',
  'shared',
  'electron.vite.config.ts',
  'scripts/ao-kernels.ts',
  'scripts/build-runtime.ts',
  'package-lock.json',
];
const ELECTRON_PACKAGE = join(ROOT, 'node_modules/electron');
export const ELECTRON_VITE = join(ROOT, 'node_modules/electron-vite/bin/electron-vite.js');

/**
 * @param {{ virtualDisplay?: boolean, build?: boolean }} [needs]
 * @returns {Promise<string>} Electron's executable.
 */
export async function prepare({ virtualDisplay = false, build = true } = {}) {
  const unlock = await lockCheckout();
  try {
    installDependencies();
    const electron = findElectron();
    if (process.platform === 'linux') {
      const libraries = { ...ELECTRON_LIBRARIES, ...(electron === ASSEMBLED_ELECTRON && ASSEMBLED_LIBRARIES) };
      ensureSystemPackages(libraries, virtualDisplay ? DISPLAY_PROGRAMS : {});
    }
    if (build) buildWhenStale(electron);
    return electron;
  } finally {
    unlock();
  }
}

function installDependencies() {
  const lockFile = createHash('sha256')
    .update(readFileSync(join(ROOT, 'package-lock.json')))
    .digest('hex');
  whenChanged('node_modules/.celadon-installed', lockFile, () => {
    say('installing dependencies');
    run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund'], { shell: process.platform === 'win32' });
  });
}

function findElectron() {
  const downloaded = () => join(ELECTRON_PACKAGE, 'dist', readFileSync(join(ELECTRON_PACKAGE, 'path.txt'), 'utf8'));
  if (existsSync(join(ELECTRON_PACKAGE, 'path.txt'))) return downloaded();

  const unreachable = join(ELECTRON_PACKAGE, '.celadon-unreachable');
  if (!existsSync(unreachable)) {
    try {
      say('downloading Electron');
      run(process.execPath, [join(ELECTRON_PACKAGE, 'install.js')], { timeout: 15 * 60_000 });
      return downloaded();
    } catch (error) {
      if (process.platform !== 'linux' || process.arch !== 'x64') throw error;
      say("Electron's download cannot be reached, so Electron 41.1 from conda-forge and Debian is used instead");
    }
  }
  assembleRuntime();
  writeFileSync(unreachable, '');
  return ASSEMBLED_ELECTRON;
}

/** @param {string} electron */
function buildWhenStale(electron) {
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
    const env = { ...process.env, ELECTRON_EXEC_PATH: electron, NODE_ENV: 'production' };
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

/** Commands started together must not install or build over each other. */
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
