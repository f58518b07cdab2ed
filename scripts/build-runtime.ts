// Builds `celadon/runtime` into out/runtime: one module that leaves three.js to the game, and its types.
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import ts from 'typescript';
import { build } from 'vite';

const entry = resolve(import.meta.dirname, '../renderer/engine/runtime/index.ts');
const outDir = resolve(import.meta.dirname, '../out/runtime');

await build({
  configFile: false,
  logLevel: 'error',
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir,
    license: { fileName: 'third-party-licenses.md' },
    lib: { entry, formats: ['es'], fileName: 'index' },
    rolldownOptions: { external: /^three($|\/)/ },
  },
});
writeFileSync(resolve(outDir, 'index.d.ts'), ts.transpileDeclaration(readFileSync(entry, 'utf8'), {}).outputText);
