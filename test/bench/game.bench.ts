// Frame time and script time of the runtime against three-vrm, with 20 animated characters and moving lights.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { floor, writeModel } from '../support/models';
import { Studio } from '../support/studio';
import { AVATARS } from './avatars';
import { folder, writeProject } from './files';
import { verdict } from './timing';
import { loadInPage, takeTurns } from './turns';

const ROUNDS = 12;
const SIZE = { width: 1280, height: 720 };
/** Script is timed on frames without draw calls, so that there are enough to average the collector's pauses. */
const [WARM_UPS, SCRIPT_ROUNDS] = [100, 100];

const bundle = join(folder, 'game.celadon.zip');
const models = [
  { id: 'figure', file: AVATARS.Godette, ownLooks: true },
  { id: 'floor', file: await writeModel(join(folder, 'floor.glb'), [{ name: 'Floor', geometry: floor(2) }]) },
];
const project = writeProject('game', { version: 2, models, defaultLook: { shader: 'mtoon' } });

const studio = await Studio.launch(project, [480, 320]);
await studio.answerDialogs(bundle);
await studio.run(async ({ exports }) => {
  await exports.prepareBundle();
  await exports.write({ agreed: exports.outgoing!.ready!.strangers.map(({ file }) => file) });
});
await loadInPage(studio, join(import.meta.dirname, 'game-scene.ts'));
const gpu = await studio.run(
  async ({ engine }, setup) => {
    Object.assign(window, await (window as any).bench.game(setup));
    return engine.gpu!.name;
  },
  {
    vrm: readFileSync(AVATARS.Godette, 'base64'),
    bundle: readFileSync(bundle, 'base64'),
    ...SIZE,
    warmUps: WARM_UPS,
  },
);
const script = await takeTurns(studio, SCRIPT_ROUNDS);
await studio.page.evaluate('startDrawing()');
const frame = await takeTurns(studio, ROUNDS);
await studio.close();

console.log(`A game at ${SIZE.width}×${SIZE.height} against three-vrm, on ${gpu}`);
for (const [measure, costs] of [['frame', frame] as const, ['script', script] as const]) {
  const [ours, theirs] = [costs['the runtime'][measure], costs['three-vrm'][measure]];
  console.log(`  ${measure} time: ${ours.toFixed(1)} ms against ${theirs.toFixed(1)} ms, ${verdict(ours / theirs, 1)}`);
}
