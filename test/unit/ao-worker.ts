import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';

/** The AO worker as one script for `new Worker(code, { eval: true })`, bundled as it is in the app. */
export async function bundleAoWorker(): Promise<string> {
  const ssr = fileURLToPath(new URL('../../electron/ao/worker.ts', import.meta.url));
  const result = await build({
    configFile: false,
    logLevel: 'error',
    build: { ssr, write: false, rolldownOptions: { output: { format: 'cjs' } } },
  });
  return (result as Rolldown.RolldownOutput).output[0].code;
}
