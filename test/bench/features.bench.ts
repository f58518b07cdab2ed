// How the cost of each feature grows with its input, through the command line, the runtime and the window.
// ROWS=pattern runs only the rows whose titles match. Linux only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/setup/commands.mjs';
import { Studio } from '../support/studio';
import { writeFigure, writeMasks } from './features/figure';
import { writeFbxProps, writeGltfProps, writeObjProps } from './features/props';
import { costOf, type Cost } from './features/tree-time';
import { folder as home } from './files';
import { verdict } from './timing';
import { loadInPage } from './turns';

/** The largest goes first, so that it is the one to fill the driver's caches. The least shows the fixed cost. */
const SIZES = [10, 1, 0.01];
/** In seconds. A smaller difference between two runs means nothing. */
const NOISE = 0.3;
const RENDER = '--size 64x64 -o out.png';
const BUNDLE = 'look.celadon.zip';

const folderOf = (times: number) => join(home, `${times}`);

const INPUTS: Record<string, (path: string, times: number) => Promise<unknown>> = {
  'props.glb': writeGltfProps,
  'props.gltf': writeGltfProps,
  'props.obj': writeObjProps,
  'props.fbx': writeFbxProps,
  'figure.vrm': writeFigure,
  'faceShadowMap=face-0.png': writeMasks,
  [BUNDLE]: (_, times) => celadon(`export props.glb --style anime -o ${BUNDLE}`)(times),
};

async function input(name: string, times: number) {
  const path = join(folderOf(times), name);
  if (!existsSync(path)) await INPUTS[name](path, times);
  return path;
}

/** The installed command, without npm's and the checkout's own start. */
function celadon(line: string, ...more: string[]) {
  return async (times: number): Promise<Cost> => {
    const args = [...line.split(' '), ...more];
    for (const [at, word] of args.join(' ').split(' ').entries())
      if (word in INPUTS && args[at - 1] !== '-o') await input(word, times);
    const child = spawn(process.execPath, [join(ROOT, 'scripts/celadon.mjs'), ...args], {
      cwd: folderOf(times),
      env: { ...process.env, XDG_CONFIG_HOME: home },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    let said = '';
    child.stderr.on('data', (text) => (said += text));
    const cost = await costOf(child.pid!, () => once(child, 'close'));
    if (child.exitCode !== 0) throw new Error(`celadon ${line}\n${said.slice(-1000)}`);
    return cost;
  };
}

let studio: Studio | undefined;

async function studioWith(model: string) {
  if (studio) await studio.open(model);
  else {
    studio = await Studio.launch(model, [900, 600]);
    await loadInPage(studio, join(import.meta.dirname, 'features/game.ts'));
  }
  return studio;
}

async function runtime(times: number) {
  const [bundle, model] = [await input(BUNDLE, times), await input('props.glb', times)];
  const opened = await studioWith(model);
  await opened.run(
    async ({ engine }, [path, base64]) => {
      const bytes = await (engine.engine as any).host.readFile(path);
      Object.assign(window, { loadLook: await (window as any).bench.prepareGame(bytes, base64) });
    },
    [model, readFileSync(bundle, 'base64')],
  );
  return costOf(opened.app.process().pid!, () => opened.page.evaluate('loadLook()'));
}

async function contactSheet(times: number) {
  const opened = await studioWith(await input('props.glb', times));
  return costOf(opened.app.process().pid!, () => opened.run(({ contactSheet }) => contactSheet.make()));
}

const ROWS = {
  'render GLB': celadon(`render props.glb ${RENDER}`),
  'render glTF': celadon(`render props.gltf ${RENDER}`),
  'render OBJ': celadon(`render props.obj ${RENDER}`),
  'render FBX': celadon(`render props.fbx ${RENDER}`),
  'render VRM': celadon(`render figure.vrm --clip Sway --time 1 ${RENDER}`),
  'render --style': celadon(`render props.glb --style anime ${RENDER}`),
  'render a face map': celadon(
    `render figure.vrm --shader character --set FACE=on ${RENDER} --set`,
    'faceShadowMap=face-0.png derived=faceShadow',
  ),
  'render a video': celadon('render props.glb --size 64x64 --turntable camera --seconds 0.5 --fps 12 -o out.mp4'),
  check: celadon('check props.glb'),
  'export GLB': celadon('export props.glb --style anime -o out.glb'),
  'export VRM': celadon('export figure.vrm --style anime -o out.vrm'),
  'export Godot': celadon('export props.glb --style anime --format godot -o godot'),
  'export Unity, props': celadon('export props.glb --style anime -o props.unitypackage'),
  'export Unity, figure': celadon('export figure.vrm --style anime -o figure.unitypackage'),
  'export a bundle': celadon(`export props.glb --style anime -o ${BUNDLE}`),
  'import a bundle': celadon(`import ${BUNDLE} -o imported`),
  'runtime, a look': runtime,
  'window, contact sheet': contactSheet,
};

const chosen = new RegExp(process.env.ROWS ?? '', 'i');
const cell = ({ processor, wall }: Cost) => `${processor.toFixed(2)} (${wall.toFixed(2)})`.padStart(15);
for (const times of SIZES) mkdirSync(folderOf(times));
console.log('Seconds of processor time in all processes (and on the clock), and the growth of what is not fixed');
console.log(`  ${''.padEnd(22)}${['least', 'usual', 'ten times'].map((size) => size.padStart(15)).join('')}`);
try {
  for (const [title, measure] of Object.entries(ROWS).filter(([name]) => chosen.test(name))) {
    const costs: Cost[] = [];
    for (const times of SIZES) costs.unshift(await measure(times));
    const [least, usual, large] = costs.map(({ processor }) => processor);
    const growth = (large - least) / Math.max(usual - least, NOISE);
    console.log(`  ${title.padEnd(22)}${costs.map(cell).join('')}  ${verdict(growth, 10)}`);
  }
} finally {
  await studio?.close();
}
