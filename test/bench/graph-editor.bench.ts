// Panning, dragging and editing in a graph of 300 nodes.
import { call, graphText, result, wire } from '../support/graphs';
import { Studio } from '../support/studio';
import { write, writeProject } from './files';
import { median, verdict } from './timing';

const NODES = 300;
const MOVES = 90;
const FRAME_MS = 1000 / 60;

// Columns of ten, in which each node reads two of the column before.
const nodes = Array.from({ length: NODES - 1 }, (_, index) => {
  const inputs =
    index < 10 ? {} : { a: wire(`n${index - 10}`), b: wire(`n${index - 10 - (index % 10) + ((index + 1) % 10)}`) };
  return call(`n${index}`, 'lerp', inputs, { position: [Math.floor(index / 10) * 220, (index % 10) * 120] });
});
const shader = write(
  'large.graph.json',
  graphText([...nodes, { ...result(wire(`n${NODES - 2}`)), position: [6700, 500] }]),
);
const project = writeProject('large', { models: [{ id: 'ball', shape: 'sphere' }], defaultLook: { shader } });
const studio = await Studio.launch(project, [1600, 960]);
await studio.page.getByRole('button', { name: 'Edit the graph' }).click();
const header = studio.page.locator('[data-id="n155"] header');
await header.waitFor();

const inspector = await studio.page.context().newCDPSession(studio.page);
await inspector.send('Performance.enable', { timeDomain: 'threadTicks' });
/** The processor time of the page's main thread, which unlike a frame's length does not stop at the display's rate. */
async function workMs() {
  const { metrics } = await inspector.send('Performance.getMetrics');
  return metrics.find(({ name }) => name === 'TaskDuration')!.value * 1000;
}

/** Holds the button down and moves the pointer once in each frame. */
async function framesWhileDragging(x: number, y: number) {
  await studio.page.mouse.move(x, y);
  await studio.page.mouse.down();
  const workBefore = await workMs();
  const times = await studio.run(
    async (_, { x, y, moves }) => {
      const [times, places] = [[] as number[], new Set()];
      const moved = [...document.querySelectorAll<HTMLElement>('.vue-flow__transformationpane, [data-id="n155"]')];
      for (let move = 0; move <= moves; move++) {
        const place = { clientX: x + 40 * Math.sin((move / moves) * 4 * Math.PI), clientY: y };
        dispatchEvent(new MouseEvent('mousemove', { ...place, buttons: 1, view: window }));
        await new Promise(requestAnimationFrame);
        times.push(performance.now());
        places.add(moved.map(({ style }) => style.transform).join());
      }
      if (places.size < 10) throw new Error('the drag moved nothing');
      return times;
    },
    { x, y, moves: MOVES },
  );
  const work = ((await workMs()) - workBefore) / (MOVES + 1);
  await studio.page.mouse.up();
  const gaps = times
    .slice(1)
    .map((time, index) => time - times[index])
    .sort((a, b) => a - b);
  const slow = gaps[Math.floor(gaps.length * 0.95)];
  return (
    `${median(gaps).toFixed(1)} ms a frame, 95% within ${slow.toFixed(1)} ms; ` +
    `the page works for ${work.toFixed(1)} ms, of a 60 Hz frame ${verdict(work / FRAME_MS, 1)}`
  );
}

const bareCanvas = () =>
  studio.page.getByRole('application').evaluate((canvas): [number, number] => {
    const { x, y } = canvas.getBoundingClientRect();
    for (let step = 4; step < 300; step += 3)
      if (document.elementFromPoint(x + 60 + step, y + step)?.matches('.vue-flow__pane'))
        return [x + 60 + step, y + step];
    throw new Error('nodes cover the canvas');
  });

console.log(`The editor with ${NODES} nodes`);
for (const [view, ids] of Object.entries({ 'all in view': undefined, 'close up': ['n133', 'n176'] })) {
  await studio.page.waitForTimeout(1500);
  await studio.run(({ graphEditor }, ids) => graphEditor.canvas.frame(ids), ids);
  await studio.page.waitForTimeout(500);
  const node = (await header.boundingBox())!;
  console.log(`  ${view}, panning: ${await framesWhileDragging(...(await bareCanvas()))}`);
  console.log(
    `  ${view}, dragging a node: ${await framesWhileDragging(node.x + node.width / 2, node.y + node.height / 2)}`,
  );
}
const edits = await studio.run(async ({ graphFile }) => {
  const times = [];
  for (let edit = 1; edit <= 15; edit++) {
    const start = performance.now();
    graphFile.edit(({ nodes }: any) => (nodes[155].inputs.amount = edit / 16));
    await new Promise((resolve) => queueMicrotask(() => resolve(document.body.offsetHeight)));
    times.push(performance.now() - start);
  }
  return times;
});
console.log(`  an edit, to the updated page: ${median(edits).toFixed(1)} ms`);

await studio.run(({ graphFile }) => graphFile.save());
await studio.settle();
const constant = (await studio.page.locator('[data-id="n155"]').getByRole('spinbutton').boundingBox())!;
await studio.page.mouse.move(constant.x + 5, constant.y + 5);
await studio.page.mouse.down();
const [{ links }, workBefore] = [await studio.glCalls, await workMs()];
for (let step = 1; step <= 20; step++) {
  await studio.page.mouse.move(constant.x + 5 + 3 * step, constant.y + 5);
  await studio.frames(1);
}
const [stepMs, compiled] = [((await workMs()) - workBefore) / 20, (await studio.glCalls).links - links];
await studio.page.mouse.up();
console.log(
  `  dragging a constant: the page works for ${stepMs.toFixed(1)} ms a step, and compiles ${compiled} programs`,
);
await studio.close();
