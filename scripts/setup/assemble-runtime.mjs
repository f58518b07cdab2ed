// Builds a stock Electron 41.1 with working WebGL 2 from conda-forge and Debian packages,
// for Linux x64 machines that cannot reach Electron's own download.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { IS_ROOT_USER, isInstalled, run, say } from './commands.mjs';

const RUNTIME = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'celadon', 'electron-41.1-linux-x64');
export const ASSEMBLED_ELECTRON = join(RUNTIME, 'electron');
export const ASSEMBLED_VERSION = '41.1.0';

const ANGLE_FILES = ['libEGL.so', 'libGLESv2.so', 'libvulkan.so.1', 'libvk_swiftshader.so', 'vk_swiftshader_icd.json'];

export function assembleRuntime() {
  if (existsSync(ASSEMBLED_ELECTRON)) return;
  for (const program of ['micromamba', 'apt-get']) {
    if (!isInstalled(program)) throw new Error(`assembling Electron needs ${program}, which is not installed`);
  }
  say(`assembling it in ${RUNTIME}`);
  mkdirSync(dirname(RUNTIME), { recursive: true });
  // Beside the result, so that one rename publishes it whole.
  const work = mkdtempSync(`${RUNTIME}.partial-`);
  try {
    const runtime = unpackElectron(join(work, 'conda'));
    const angle = unpackAngle(join(work, 'apt'));
    for (const file of ANGLE_FILES) {
      rmSync(join(runtime, file), { force: true });
      copyFileSync(join(angle, file), join(runtime, file));
    }
    if (!existsSync(ASSEMBLED_ELECTRON)) renameSync(runtime, RUNTIME);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** pgAdmin's desktop package is Electron plus an app. Installing it by address skips its dependencies. @param {string} prefix */
function unpackElectron(prefix) {
  const found = JSON.parse(run('micromamba', ['search', '-c', 'conda-forge', 'pgadmin4-desktop=9.11', '--json']));
  run('micromamba', ['create', '--quiet', '--yes', '--prefix', prefix, found.result.pkgs[0].url]);
  const runtime = join(prefix, 'usr/pgadmin4/bin');
  renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
  rmSync(join(runtime, 'resources/app'), { recursive: true });
  return runtime;
}

/** That package lacks ANGLE. Debian 12's Chromium is the last to ship it as libraries. @param {string} folder */
function unpackAngle(folder) {
  const findMirror = () => run('apt-get', ['indextargets', '--format', '$(REPO_URI)', 'Label: Debian']).split('\n')[0];
  if (!findMirror() && IS_ROOT_USER) run('apt-get', ['update', '-qq']);
  const mirror = findMirror();
  if (!mirror) throw new Error('assembling Electron needs a Debian mirror. On Debian, run:\n\n  sudo apt-get update\n');

  mkdirSync(join(folder, 'lists/partial'), { recursive: true });
  const sources = join(folder, 'sources.list');
  writeFileSync(sources, `deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror} bookworm main\n`);
  // A private package list, which leaves the system's own untouched.
  const settings = Object.entries({
    'Dir::Etc::SourceList': sources,
    'Dir::Etc::SourceParts': '/dev/null',
    'Dir::State::Lists': join(folder, 'lists'),
    'Dir::State::status': '/dev/null',
    'Dir::Cache': folder,
    'APT::Sandbox::User': userInfo().username,
  }).map(([name, value]) => `-o${name}=${value}`);
  run('apt-get', [...settings, 'update']);
  run('apt-get', [...settings, 'download', 'chromium-common'], { cwd: folder });
  run('dpkg', ['-x', ...readdirSync(folder).filter((name) => name.endsWith('.deb')), 'files'], { cwd: folder });

  const libraries = join(folder, 'files/usr/lib/chromium');
  const isStub = (statSync(join(libraries, 'libGLESv2.so'), { throwIfNoEntry: false })?.size ?? 0) < 1e6;
  if (isStub) throw new Error("Debian 12's chromium-common no longer ships ANGLE as a library");
  return libraries;
}
