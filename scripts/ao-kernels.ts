import { execFile } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Plugin } from 'vite';

const SOURCES = fileURLToPath(new URL('../shared/ao/kernels', import.meta.url));
const CACHE = fileURLToPath(new URL('../node_modules/.cache/celadon', import.meta.url));
const FLAGS = [
  '-O3',
  '--enable',
  'simd',
  '--runtime',
  'stub',
  '--importMemory',
  '--noAssert',
  '--disableWarning',
  '112',
  '--use',
  'abort=',
];
const MODULE_ID = 'virtual:ao-kernels';
const RESOLVED_ID = `\0${MODULE_ID}`;

/** Compiles the AO filter's AssemblyScript kernels, unless the result for these sources is cached. */
export async function compileAoKernels(): Promise<Uint8Array> {
  const hash = createHash('sha256').update(FLAGS.join());
  for (const file of await readdir(SOURCES)) hash.update(await readFile(join(SOURCES, file)));
  const binary = join(CACHE, `ao-${hash.digest('hex')}.wasm`);
  if (!existsSync(binary)) {
    const compiler = createRequire(import.meta.url).resolve('assemblyscript/bin/asc.js');
    // Test files compile side by side, so each writes a file of its own first.
    const partial = `${binary}.${randomUUID()}.wasm`;
    await mkdir(CACHE, { recursive: true });
    // In a child process, because the compiler keeps a gigabyte.
    await promisify(execFile)(process.execPath, [compiler, 'index.ts', '--outFile', partial, ...FLAGS], {
      cwd: SOURCES,
    });
    await rename(partial, binary);
  }
  return readFile(binary);
}

/** Serves the compiled kernels as `import kernels from 'virtual:ao-kernels'`, in a build for Node. */
export function aoKernels(): Plugin {
  return {
    name: 'ao-kernels',
    resolveId: (id) => (id === MODULE_ID ? RESOLVED_ID : undefined),
    async load(id) {
      if (id !== RESOLVED_ID) return undefined;
      for (const file of await readdir(SOURCES)) this.addWatchFile(join(SOURCES, file));
      const base64 = Buffer.from(await compileAoKernels()).toString('base64');
      return `export default new Uint8Array(Buffer.from('${base64}', 'base64'));`;
    },
  };
}
