import { resolve } from 'node:path';
import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';
import { aoKernels } from './scripts/ao-kernels';

const fromRoot = (path: string): string => resolve(import.meta.dirname, path);

export default defineConfig({
  main: {
    plugins: [aoKernels()],
    build: { rolldownOptions: { input: { index: fromRoot('electron/index.ts') } } },
  },
  preload: {
    // A sandboxed preload script cannot be an ES module.
    build: {
      rolldownOptions: {
        input: { index: fromRoot('electron/preload.ts') },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: fromRoot('renderer'),
    plugins: [vue()],
    build: {
      outDir: fromRoot('out/renderer'),
      // The content security policy allows no `data:` fonts or scripts.
      assetsInlineLimit: 0,
      rolldownOptions: {
        input: { index: fromRoot('renderer/index.html'), headless: fromRoot('renderer/headless.html') },
      },
    },
  },
});
