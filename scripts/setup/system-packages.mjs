import { IS_ROOT_USER, isInstalled, run, say } from './commands.mjs';

/** What Electron loads, and the Debian or Ubuntu package that brings it. */
export const ELECTRON_LIBRARIES = {
  'libgtk-3.so.0': 'libgtk-3-0',
  'libnss3.so': 'libnss3',
  'libasound.so.2': 'libasound2',
  'libgbm.so.1': 'libgbm1',
};

/** Mesa's software WebGL is twice as fast as Electron's own. Debian's ANGLE links to NVIDIA's X extension. */
export const ASSEMBLED_LIBRARIES = {
  'libGL.so.1': 'libgl1',
  'libEGL.so.1': 'libegl1',
  'libGLX_mesa.so.0': 'libgl1-mesa-dri libglx-mesa0',
  'libXNVCtrl.so.0': 'libxnvctrl0',
};

export const DISPLAY_PROGRAMS = { 'xvfb-run': 'xvfb', xauth: 'xauth' };

/**
 * Installs what is missing when running as root, and otherwise fails with the command to run.
 * @param {Record<string, string>} libraries
 * @param {Record<string, string>} programs
 */
export function ensureSystemPackages(libraries, programs) {
  // Distributions without a loader cache bring Electron's libraries in their own way.
  const ldconfig = ['ldconfig', '/sbin/ldconfig'].find(isInstalled);
  const present = ldconfig && run(ldconfig, ['-p']);
  const missing = [
    ...Object.entries(libraries).filter(([library]) => present && !present.includes(library)),
    ...Object.entries(programs).filter(([program]) => !isInstalled(program)),
  ];
  if (missing.length === 0) return;

  if (!isInstalled('apt-get')) {
    throw new Error(
      `install the packages that provide ${missing.map(([name]) => name).join(', ')}, then run this again`,
    );
  }
  const packages = missing.flatMap(([, names]) => names.split(' '));
  if (IS_ROOT_USER) {
    say(`installing system packages: ${packages.join(' ')}`);
    run('apt-get', ['update', '-qq']);
  }
  const install = ['install', '-y', '--no-install-recommends', ...packages.map(currentName)];
  if (!IS_ROOT_USER) {
    throw new Error(
      `system packages are missing. Run:\n\n  sudo apt-get update && sudo apt-get ${install.join(' ')}\n`,
    );
  }
  run('apt-get', install, { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

/** Newer releases renamed some libraries for their 64-bit time. @param {string} name */
function currentName(name) {
  return run('apt-cache', ['pkgnames', `${name}t64`]).trim() ? `${name}t64` : name;
}
