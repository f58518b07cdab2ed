// A video's time against drawing its frames alone, and its memory at two lengths.
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sphere, writeModel } from '../support/models';
import { Studio } from '../support/studio';
import { folder } from './files';
import { exportVideo, prepareVideo } from '../support/videos';
import { projectText } from '../support/workspace';
import { verdict } from './timing';

const NAMES = ['a.mp4', 'a.webm', 'a.gif', 'a-####.png'];
const TIMED = { size: [1280, 720], frames: 20 };
const MEASURED_SIZE = [480, 270];

const studio = await Studio.launch(undefined, [900, 560]);
await studio.answerPrompt('Replace');

async function secondsOf(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

function drawFrames(frames: number) {
  return studio.run(async ({ engine, viewport, frameGuide }, count) => {
    const frame = viewport.frameAt(frameGuide.size);
    const [[x, y, z], { target }] = [frame.camera.position, frame.camera];
    for (let at = 0; at < count; at++) {
      const [sin, cos] = [Math.sin((2 * Math.PI * at) / count), Math.cos((2 * Math.PI * at) / count)];
      const [dx, dz] = [x - target[0], z - target[2]];
      const position: any = [target[0] + dx * cos + dz * sin, y, target[2] - dx * sin + dz * cos];
      await engine.engine.capture({ ...frame, camera: { ...frame.camera, position } }, false, true);
    }
  }, frames);
}

/** The most that all of the app's processes hold together, in megabytes. */
async function peakOf(work: Promise<unknown>) {
  let [peak, isDone] = [0, false];
  void work.finally(() => (isDone = true));
  while (!isDone) {
    const sizes = await studio.inMain(({ app }) => app.getAppMetrics().map(({ memory }) => memory.workingSetSize));
    peak = Math.max(peak, sizes.reduce((sum, size) => sum + size) / 1024);
    await new Promise((later) => setTimeout(later, 100));
  }
  return peak;
}

try {
  const timed = { seconds: TIMED.frames / 30, fps: 30 };
  await prepareVideo(studio, join(folder, NAMES[0]), TIMED.size, timed);
  await drawFrames(2);
  const alone = await secondsOf(() => drawFrames(TIMED.frames));
  console.log(`The demo, ${TIMED.frames} frames of ${TIMED.size.join('×')}, drawn alone: ${alone.toFixed(1)} s`);
  for (const name of NAMES) {
    const seconds = await secondsOf(() => exportVideo(studio, join(folder, name), TIMED.size, timed));
    const files = readdirSync(folder).filter((file) => file.endsWith(name.slice(-3)));
    const bytes = files.reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);
    console.log(`  ${name}: ${verdict(seconds / alone, 1.5)}, ${(bytes / TIMED.frames / 1000).toFixed(0)} kB a frame`);
  }

  await writeModel(join(folder, 'ball.glb'), [{ geometry: sphere(16).scale(1, 0.6, 0.3) }]);
  const ball = { models: [{ id: 'ball', file: 'ball.glb' }], sun: { shadows: false } };
  writeFileSync(join(folder, 'ball.celadon'), projectText(ball));
  await studio.open(join(folder, 'ball.celadon'));
  console.log(`Peak memory at ${MEASURED_SIZE.join('×')}, for 60 frames and for 600:`);
  for (const name of NAMES) {
    const peakAt = (seconds: number) =>
      peakOf(exportVideo(studio, join(folder, name), MEASURED_SIZE, { seconds, fps: 30 }));
    const [short, long] = [await peakAt(2), await peakAt(20)];
    console.log(`  ${name}: ${short.toFixed(0)} MB and ${long.toFixed(0)} MB, ${verdict(long / short, 1.1)}`);
  }
} finally {
  await studio.close();
}
