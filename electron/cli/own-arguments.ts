import { fileURLToPath } from 'node:url';

const CHROMIUM_SWITCH = /^--(?!help$|version$)/;

/** Celadon's part of Electron's command line. Chromium's own switches come first, and a launcher ends them with `--`. */
export function ownArguments(argv: string[], isPackaged: boolean): string[] {
  if (!isPackaged) return argv.includes('--') ? argv.slice(argv.indexOf('--') + 1) : [];
  const first = argv.findIndex((argument, index) => index > 0 && !CHROMIUM_SWITCH.test(argument));
  // Linux file managers hand a file over as a URL.
  return first < 0 ? [] : argv.slice(first).map((text) => (text.startsWith('file://') ? fileURLToPath(text) : text));
}
