import { execFile } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Plugin } from 'vite';

const SOURCES = fileURLToPath(new URL('../shared/ao/kernels', import.meta.url));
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

/** Compiles the AO filter's AssemblyScript kernels, in a child process because the compiler keeps a gigabyte. */
export async function compileAoKernels(): Promise<Uint8Array> {
  const compiler = createRequire(import.meta.url).resolve('assemblyscript/bin/asc.js');
  const folder = await mkdtemp(join(tmpdir(), 'celadon-kernels-'));
  try {
    const binary = join(folder, 'ao.wasm');
    await promisify(execFile)(process.execPath, [compiler, 'index.ts', '--outFile', binary, ...FLAGS], {
      cwd: SOURCES,
    });
    return await readFile(binary);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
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
