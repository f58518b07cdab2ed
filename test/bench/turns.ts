// Times contenders that draw in the studio's page, in a way that a busy machine disturbs little.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CDPSession } from 'playwright-core';
import { build } from 'vite';
import type { Studio } from '../support/studio';

/** A folder, which gets each contender's picture. */
const { PICTURES } = process.env;

export interface Contender {
  /** Untimed work that all contenders share, such as a game's animation. */
  prepare?(): void;
  draw(): void;
  /** Blocks until the GPU has finished. */
  finish(): void;
  /** Of what it has just drawn, as a data URL. */
  picture(): string;
}

/** In milliseconds a frame. */
export interface Cost {
  /** With a GPU, the time until the frame is finished. In software, the processor time of the GPU process. */
  frame: number;
  /** The processor time of the page's main thread. */
  script: number;
}

/** Makes a module's exports the page's `bench`. */
export async function loadInPage(studio: Studio, entry: string) {
  const [{ output }]: any = await build({
    configFile: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: { write: false, minify: false, lib: { entry, formats: ['iife'], name: 'bench' } },
  });
  const session = await studio.page.context().newCDPSession(studio.page);
  await evaluate(session, `${output[0].code}; window.contenders = {}; 0`);
}

/** Under the page's own policy, or zod would count on an `eval` that it later lacks. */
async function evaluate(session: CDPSession, expression: string) {
  const { exceptionDetails } = await session.send('Runtime.evaluate', {
    expression,
    allowUnsafeEvalBlockedByCSP: false,
  });
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
}

/** In milliseconds. Where WebGL runs in software, this is the work itself, whatever else the machine is doing. */
export const gpuProcessTime = (studio: Studio) =>
  studio.inMain(({ app }) => 1000 * app.getAppMetrics().find(({ type }) => type === 'GPU')!.cpu.cumulativeCPUUsage!);

/** Of the page's `contenders`. Taking turns spreads any slow spell over all of them. */
export async function takeTurns(studio: Studio, rounds: number) {
  const { page } = studio;
  const names = await page.evaluate<string[]>('Object.keys(contenders)');
  const { isSoftware } = await studio.run(({ engine }) => engine.gpu!);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const threadTime = async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime')!.value;

  const costs = Object.fromEntries(names.map((name): [string, Cost] => [name, { frame: 0, script: 0 }]));
  let gpuBefore = await gpuProcessTime(studio);
  // The first rounds compile and fill caches.
  for (let round = -2; round < rounds; round++) {
    for (const name of names) {
      const call = (method: string) => evaluate(session, `contenders[${JSON.stringify(name)}].${method}?.()`);
      await call('prepare');
      const [threadBefore, start] = [await threadTime(), performance.now()];
      await call('draw');
      const script = (await threadTime()) - threadBefore;
      await call('finish');
      const [elapsed, gpuAfter] = [performance.now() - start, await gpuProcessTime(studio)];
      if (round >= 0) {
        costs[name].frame += (isSoftware ? gpuAfter - gpuBefore : elapsed) / rounds;
        costs[name].script += script / rounds;
      }
      gpuBefore = gpuAfter;
    }
  }
  for (const name of PICTURES ? names : []) {
    const url = await page.evaluate<string>(
      `((one) => (one.draw(), one.picture()))(contenders[${JSON.stringify(name)}])`,
    );
    writeFileSync(join(PICTURES!, `${name}.png`), url.split(',')[1], 'base64');
  }
  return costs;
}
