// Unity's editor cannot run here. So the exported files are read back, compiled against a stand-in for URP by two HLSL
// compilers, and drawn in WebGL.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createQueue } from '#shared/queue';
import { switchCombinations } from '#shared/shader/switches';
import { keywordName } from '#shared/targets/urp/hlsl/names';
import {
  hardGlslCases,
  hostCases,
  postCases,
  randomGraphCases,
  shippedCases,
  termCases,
  writeCase,
  type EngineCase,
} from '../support/engine-cases';
import { nodeEngineCases } from '../support/node-cases';
import { encode, Pixels } from '../support/pixels';
import { ASSETS, readShipped, SHIPPED } from '../support/shaders';
import { readShaderLab, UnityAssets } from '../support/unity-assets';
import { CORPUS, HAS_CORPUS, projectText } from '../support/workspace';
import {
  describeEngine,
  differenceOf,
  isChosen,
  keep,
  MOST_DIFFERENT,
  ONLY,
  OpenExport,
  record,
  termAgreement,
} from './engine-runs';
import { Compilers } from './unity/compilers';
import { planFrame, type Settings } from './unity/pipeline';
import { drawFrame } from './unity/webgl';

const SIZE = 192;
const CHARACTER = { file: join(CORPUS, 'models/stylised/RobotExpressive.glb'), clip: 'Dance' };

describeEngine('the Unity export', () => {
  let [link, compilers, forVariants, folder] = [] as unknown as [OpenExport, Compilers, Compilers, string];
  const pictures = new Map<string, Promise<{ studio: Pixels; unity: Pixels; difference: number }>>();

  beforeAll(async () => {
    compilers = new Compilers();
    // vkd3d takes half a minute for each variant of `character` that has all its maps.
    forVariants = new Compilers(Boolean(ONLY));
    folder = mkdtempSync(join(tmpdir(), 'celadon-unity-'));
    link = await OpenExport.start('unity', join(folder, 'export'));
  });
  afterAll(async () => {
    await link.studio.close();
    compilers.close();
    forVariants.close();
    rmSync(folder, { recursive: true, force: true });
  });

  // The tests take turns at the one window, so that each compiles while the next is exported.
  const inTurn = createQueue();
  const exported = (project: string, size = 0) =>
    inTurn(async () => {
      const sent = await link.send(project, 'scene', [size, size]);
      expect(await link.studio.problems).toEqual([]);
      return { ...sent, assets: UnityAssets.inFolder(join(folder, 'export')) };
    });

  async function compare(name: string, project: string, settings: Partial<Settings> = {}) {
    const size = settings.size ?? SIZE;
    const { assets, picture: studio, ambient, time } = await exported(project, size);
    const frame = await planFrame(assets, compilers, { size, ambient, time, ...settings });
    const drawn: string = await link.studio.page.evaluate(`(${drawFrame})(${JSON.stringify(frame)})`);
    const floats = new Float32Array(new Uint8Array(Buffer.from(drawn, 'base64')).buffer);
    const bytes = Uint8Array.from(floats, (_, at) => {
      const [row, within] = [size - 1 - Math.floor(at / (4 * size)), at % (4 * size)];
      return at % 4 === 3 ? 255 : Math.round(encode(Math.max(floats[4 * size * row + within], 0)));
    });
    const unity = new Pixels(size, size, bytes);
    keep(`studio/${name}`, studio);
    keep(`unity/${name}`, unity);
    return { studio, unity, difference: differenceOf(name, unity, studio) };
  }

  function holdToTheStudio(cases: EngineCase[], settings: Partial<Settings> = {}, suffix = '') {
    function picturesOf(name: string) {
      const one = cases.find((other) => other.name === name)!;
      const drawn = async () => compare(name + suffix, await writeCase(join(folder, suffix), one), settings);
      if (!pictures.has(name + suffix)) pictures.set(name + suffix, drawn());
      return pictures.get(name + suffix)!;
    }
    for (const { name, unlike } of cases) {
      it.runIf(isChosen(name + suffix)).concurrent(name + suffix, async () => {
        const on = await picturesOf(name);
        expect(on.difference).toBeLessThanOrEqual(MOST_DIFFERENT);
        if (!cases.some((one) => one.name === unlike)) return;
        const off = await picturesOf(unlike!);
        const { pixels, share } = termAgreement(off.studio, on.studio, off.unity, on.unity);
        expect(pixels).toBeGreaterThan(100);
        expect(record(`${name + suffix}, of its own pixels agree`, share)).toBeGreaterThan(0.9);
      });
    }
  }

  describe('draws what ships', () => holdToTheStudio(shippedCases()));
  describe('draws each term off and on', () => holdToTheStudio(termCases()));
  describe('draws what the host gives', () => holdToTheStudio(hostCases()));
  describe('draws hard GLSL', () => holdToTheStudio(hardGlslCases()));
  describe('draws the nodes', () => holdToTheStudio(nodeEngineCases()));
  describe('draws post effects', () => holdToTheStudio(postCases()));
  describe('finds the lamps in Forward+', () => {
    const lit = shippedCases().filter(({ project }) => project.lights);
    holdToTheStudio(lit, { path: '_CLUSTER_LIGHT_LOOP' }, ' in Forward+');
    holdToTheStudio(lit.slice(-1), { path: '_FORWARD_PLUS' }, ' in Forward+ of Unity 6.0');
  });
  describe("draws on a game's own meshes", () => {
    const cases = termCases().filter(({ name }) => /^toon (OUTLINE|SPECULAR)/.test(name));
    holdToTheStudio(cases, { plainMeshes: true }, ' on a plain mesh');
  });

  it.runIf(isChosen('demo'))(
    "known miss: the demo differs by 2.7%, with the stand-in's shadows in place of the studio's",
    async () => {
      const { difference } = await compare('demo', join(ASSETS, 'demo/demo.celadon'), { size: 384 });
      expect(difference).toBeLessThanOrEqual(0.028);
    },
  );

  it.runIf(HAS_CORPUS && isChosen('character'))('draws an animated character (needs ../shared/corpus)', async () => {
    const project = join(folder, 'character.celadon');
    const look = { defaultLook: { values: { OUTLINE: true } }, sun: { shadows: false } };
    writeFileSync(project, projectText({ models: [{ id: 'character', ...CHARACTER }], ...look, time: 0.3 }));
    expect((await compare('character', project, { size: 384 })).difference).toBeLessThanOrEqual(MOST_DIFFERENT);
  });

  const random = [...randomGraphCases(6), ...randomGraphCases(3, 'post')];
  it.concurrent.for(random.filter(({ name }) => isChosen(name)))('compiles $name', async (one) => {
    const { assets } = await exported(await writeCase(folder, one));
    const shader = readShaderLab(assets.text('Shaders/Own.shader'));
    for (const keywords of [[], shader.features]) await compilers.program(assets, shader, shader.passes[0], keywords);
  });

  // A keyword's every branch, and every choice of every pass, in some variant: all their products would be millions.
  it.concurrent.for(SHIPPED.filter((name) => /^shaders\/(materials|post)\//.test(name) && isChosen(name)))(
    'compiles the variants of %s',
    async (file) => {
      const [look, definition] = [basename(file, '.glsl'), readShipped(file)];
      const project =
        definition.kind === 'post' ? { post: [{ id: 'effect', shader: look }] } : { defaultLook: { shader: look } };
      const { assets } = await exported(
        await writeCase(folder, { ...hostCases()[0], name: `variants of ${look}`, project }),
      );
      const shader = readShaderLab(
        assets.text(assets.named(/\.shader$/).find((name) => assets.text(name).includes(definition.description))!),
      );
      const sets = switchCombinations(definition).map((switches) =>
        Object.keys(switches)
          .filter((name) => switches[name])
          .map(keywordName),
      );
      for (const [index, pass] of shader.passes.entries()) {
        const all = [shader.features, [], ...(index === 0 ? sets : [])];
        const count = Math.max(all.length, ...pass.choices.map(({ length }) => length + 1));
        for (let at = 0; at < count; at++) {
          const chosen = pass.choices.flatMap((choices, line) => choices[(at + line) % (choices.length + 1)] ?? []);
          const direct3D = at % 2 ? ['UNITY_REVERSED_Z', 'UNITY_UV_STARTS_AT_TOP'] : [];
          await forVariants.program(assets, shader, pass, [...all[at % all.length], ...chosen], direct3D);
        }
      }
    },
  );
});
