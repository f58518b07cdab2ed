import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');
export const IS_ROOT_USER = process.getuid?.() === 0;

/** Set-up talks on stderr, because stdout carries a command's results. @param {string} message */
export function say(message) {
  console.error(`celadon: ${message}`);
}

/**
 * Runs a program quietly and returns its output. A failure throws, with all that it printed.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const result = spawnSync(program, args, { cwd: ROOT, maxBuffer: 2 ** 28, ...options, encoding: 'utf8' });
  if (result.status === 0) return result.stdout;
  throw new Error(`${program} ${args.join(' ')} failed\n${result.error?.message ?? result.stdout + result.stderr}`);
}

/** @param {string} program */
export function isInstalled(program) {
  return spawnSync('sh', ['-c', 'command -v "$0"', program]).status === 0;
}

/** Ends the process with `main`'s exit code, or with its error as a plain message. @param {() => Promise<number>} main */
export function runScript(main) {
  main().then(
    (code) => void (process.exitCode = code),
    (error) => {
      say(error.message);
      process.exitCode = 1;
    },
  );
}
