// Opening a usual scene and one ten times its size, and the time to the first picture, against bare three.js.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { ROOT } from '../../scripts/setup/commands.mjs';
import { chromiumSwitches } from '../../scripts/setup/launch.mjs';
import { EMPTY_PROJECT, folder } from './files';
import { makeScene } from './scale/make-scene';
import { median, verdict } from './timing';

const ROUNDS = 5;
/** Bare three.js needs about 1.2 GB for each. */
const TIMES = Number(process.env.SCENE_TIMES ?? 10);
const here = (name: string) => join(import.meta.dirname, name);

await build({
  configFile: false,
  logLevel: 'error',
  build: {
    outDir: folder,
    lib: { entry: here('scale/bare-page.ts'), formats: ['iife'], name: 'bare', fileName: 'bare' },
  },
});
writeFileSync(join(folder, 'bare.html'), '<body><script src="bare.iife.js"></script>');

/** Each measurement is a new process. Each app keeps its settings folder, and so its caches. */
function measure(name: string, args: string[], PAGE_SCRIPT: string, LATER_FILE = '') {
  const launched = Date.now();
  const switches = [...chromiumSwitches(true), `--user-data-dir=${join(folder, name)}`];
  const output = execFileSync(
    process.env.CELADON_ELECTRON!,
    ['-r', here('scale/stopwatch.cjs'), ...switches, ...args],
    {
      env: { ...process.env, PAGE_SCRIPT, LATER_FILE },
      stdio: ['ignore', 'pipe', 'ignore'],
    },
  );
  const { begun = launched, shown, memory, size } = JSON.parse(String(output));
  return { ms: shown - begun, memory, size };
}

/** With `isLater`, the app has started and is idle before the clock runs. */
function celadon(model: string, isLater: boolean) {
  const script = `new Promise((done) => {
    const stores = document.querySelector('#app').__vue_app__.config.globalProperties.$pinia._s;
    const [notices, files, viewport, { engine }] = ['notices', 'files', 'viewport', 'engine'].map((name) => stores.get(name));
    let begun;
    if (${isLater}) files.$onAction(({ name }) => name === 'open' && (begun = Date.now()));
    notices.$subscribe(() => /^Opened .*glb/.test(notices.status) && requestAnimationFrame(() => {
      engine.finish();
      done({ begun, shown: Date.now(), size: viewport.size });
    }), { flush: 'sync' });
  })`;
  return measure('celadon', [ROOT, '--', isLater ? EMPTY_PROJECT : model], script, isLater ? model : '');
}

function bare(model: string, isLater: boolean, { width, height }: any) {
  const script = `(async () => {
    const begun = ${isLater} ? await new Promise((later) => setTimeout(() => later(Date.now()), 2500)) : undefined;
    await openModel('${pathToFileURL(model)}', ${width}, ${height});
    return { begun, shown: Date.now() };
  })()`;
  return measure('bare', [here('scale/bare-app.cjs'), join(folder, 'bare.html')], script);
}

function compare(title: string, model: string, isLater: boolean, target: number, memoryTarget?: number) {
  // They take turns, and the first round only fills caches.
  const rounds = Array.from({ length: ROUNDS + 1 }, () => {
    const ours = celadon(model, isLater);
    return [ours, bare(model, isLater, ours.size)];
  }).slice(1);
  const [ours, theirs] = [0, 1].map((side) => ({
    ms: median(rounds.map((round) => round[side].ms)),
    memory: Math.round(median(rounds.map((round) => round[side].memory))),
  }));
  const share = memoryTarget ? `, ${verdict(ours.memory / theirs.memory, memoryTarget)}` : '';
  const memory = `${ours.memory} MB against ${theirs.memory} MB${share}`;
  console.log(`  ${title}: ${ours.ms} ms against ${theirs.ms} ms, ${verdict(ours.ms / theirs.ms, target)}; ${memory}`);
  return { ...ours, bareMs: theirs.ms };
}

console.log(`Celadon against bare three.js, median of ${ROUNDS}`);
const usual = await makeScene(join(folder, 'usual.glb'), 1);
compare('from launch to the first picture', usual, false, 2);
const small = compare('opening the usual scene', usual, true, 1);
const large = compare(`opening ${TIMES} times that`, await makeScene(join(folder, 'large.glb'), TIMES), true, 0.7, 0.6);
console.log(
  `  growth in time ${verdict(large.ms / small.ms, TIMES)}, in memory ${verdict(large.memory / small.memory, TIMES)}`,
);
console.log(`  bare three.js's time grew ${(large.bareMs / small.bareMs).toFixed(2)} ×`);
