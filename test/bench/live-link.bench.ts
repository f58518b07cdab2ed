// From an edit or a save of the demo to the last changed file on disk, over the live link.
import { cpSync, mkdtempSync, readFileSync, watch, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startCeladon } from '../support/command-line';
import { paintPng } from '../support/pixels';
import { Studio } from '../support/studio';
import { folder } from './files';
import { median, verdict } from './timing';

const [ROUNDS, TARGET_MS] = [5, 1000];
const FORMATS = ['godot', 'unity'] as const;
const assets = resolve(import.meta.dirname, '../../assets');
cpSync(join(assets, 'demo'), folder, { recursive: true });

const [file, shader, texture] = ['demo.celadon', 'mine.glsl', 'paint.png'].map((name) => join(folder, name));
const toon = readFileSync(join(assets, 'shaders/materials/toon.glsl'), 'utf8');
// A new constant in every version defeats the driver's caches, those on disk too.
const newToon = () => toon.replace('+ s.emission', `* 0.9${String(Math.random()).slice(2, 8)} + s.emission`);
const newPaint = (tone = Math.random() * 255) => paintPng(2048, 2048, (x, y) => [x >> 3, y >> 3, tone]);
writeFileSync(shader, newToon());
writeFileSync(texture, newPaint());
const project = JSON.parse(readFileSync(file, 'utf8'));
Object.assign(project.models[0].materials[0], { shader, inputs: { albedoMap: { file: texture } } });
project.models[0].objects = [{ name: 'Face', position: [0, 0, 0] }];
writeFileSync(file, JSON.stringify(project));

type Edit = (change: (project: any) => unknown) => unknown;

/** Each makes its change ready, and gives the step to time. */
const CHANGES: Record<string, (edit: Edit) => () => unknown> = {
  'a value': (edit) => () => edit(({ models }) => (models[0].materials[0].values.softness = Math.random() / 4)),
  'a moved object': (edit) => () => edit(({ models }) => (models[0].objects[0].position[0] = Math.random())),
  'a saved 2048² texture':
    (_, png = newPaint()) =>
    () =>
      writeFileSync(texture, png),
  'a saved copy of toon': () => () => writeFileSync(shader, newToon()),
};

/** The record is the last file of every update. */
function untilWritten(game: string, change: () => unknown) {
  return new Promise<void>((done) => {
    const watcher = watch(game, (_, file) => file === '.celadon-exports.json' && (watcher.close(), done()));
    void change();
  });
}

async function measure(title: string, game: string, edit: Edit) {
  console.log(title);
  for (const [name, makeReady] of Object.entries(CHANGES)) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const change = makeReady(edit);
      await sleep(700);
      const start = performance.now();
      await untilWritten(game, change);
      times.push(performance.now() - start);
    }
    console.log(`  ${name}: ${median(times).toFixed(0)} ms, of a second ${verdict(median(times) / TARGET_MS, 1)}`);
  }
}

console.log(`The demo, median of ${ROUNDS}`);
const studio = await Studio.launch(file);
await studio.run(({ playback }) => (playback.isPlaying = false));
for (const format of FORMATS) {
  await studio.answerDialogs(join(folder, format));
  await studio.run(async ({ exports }, chosen) => {
    await exports.prepareScene(chosen);
    await exports.write({ keepInStep: true });
  }, format);
  await measure(`${format}, in the window`, join(folder, format), (change) =>
    studio.page.evaluate(`stores.document.edit(${change})`),
  );
}
await studio.close();

for (const format of FORMATS) {
  const game = mkdtempSync(join(folder, format));
  const { child, closed } = startCeladon(folder, ['export', file, '--format', format, '-o', game, '--watch']);
  await untilWritten(game, () => undefined);
  await measure(
    `${format}, with --watch`,
    game,
    (change) => (change(project), writeFileSync(file, JSON.stringify(project))),
  );
  child.kill();
  await closed;
}
