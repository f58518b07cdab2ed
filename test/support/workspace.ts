import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterEach, beforeEach } from 'vitest';

/** Other people's models, beside the checkout. Tests that need them skip when they are not there. */
export const CORPUS = resolve(import.meta.dirname, '../../../shared/corpus');
export const HAS_CORPUS = existsSync(CORPUS);

/** A fresh folder for each test. */
export function useFolder() {
  let folder = '';
  const made: string[] = [];
  beforeEach(() => void made.push((folder = realpathSync(mkdtempSync(join(tmpdir(), 'celadon-test-'))))));
  // The last folder outlives its test, because the app still shows its files.
  afterEach(() => made.splice(0, made.length - 1).forEach((old) => rmSync(old, { recursive: true, force: true })));
  process.once('exit', () => made.forEach((old) => rmSync(old, { recursive: true, force: true })));

  const path = (name = '') => join(folder, name);
  function write(name: string, contents: string | Uint8Array) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), contents);
    return path(name);
  }
  return { path, write };
}

export const projectText = (contents: object) => JSON.stringify({ format: 'celadon-project', version: 1, ...contents });

export const presetText = (contents: object) => JSON.stringify({ format: 'celadon-preset', version: 1, ...contents });

/** A material that returns one GLSL expression of type vec3. */
export const shaderOf = (color: string, declarations = '') =>
  `${declarations}\nvec4 shade(Surface s) { return vec4(${color}, s.alpha); }\n`;
