// The head, face shadow maps and new painted maps, in the real window.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { decode as decodePng } from 'fast-png';
import { unzipSync } from 'fflate';
import { FloatType, Quaternion, Vector3 } from 'three';
import { EXRLoader } from 'three/examples/jsm/loaders/EXRLoader.js';
import { describe, expect, it } from 'vitest';
import { exportBundle, exportScene } from '../support/exports';
import { figureGlb, HEAD_SHADER, SKULL, TURN } from '../support/figures';
import { quad, sphere, turnAbout } from '../support/models';
import { distance, encode, paintPng, Pixels, solidPng } from '../support/pixels';
import { frontCamera, towards, useScenes } from '../support/scenes';
import { projectText, shaderOf } from '../support/workspace';

const scene = useScenes();
const picture = (name: string) => Pixels.fromPng(readFileSync(scene.path(name)));
const until = (check: () => unknown) => expect.poll(check, { timeout: 30_000 });
const dismiss = () => scene.studio.run(({ notices }) => (notices.failures = []));

describe('the head', () => {
  const PLACE = HEAD_SHADER.replace(' * (0.7 + 0.5 * head.chin.z)', '');

  async function showFigure(spec: object, time: number) {
    scene.write('figure.glb', await figureGlb(spec));
    const project = {
      models: [{ id: `figure ${JSON.stringify(spec)}`, file: 'figure.glb', clip: 'Turn' }],
      defaultLook: { shader: scene.write('head.glsl', PLACE) },
      camera: frontCamera(),
      time,
    };
    await scene.studio.open(scene.write('figure.celadon', projectText(project)));
    await scene.studio.run(({ playback }, at) => Object.assign(playback, { isPlaying: false, time: at }) && 0, time);
  }

  /** The front of the skull, straight before its centre, is one radius along +Z: this in the turned head's axes. */
  async function expectTurn(degrees: number) {
    const turn = new Quaternion(...turnAbout(TURN.axis, degrees));
    const joint = new Vector3(...SKULL.joint);
    const centre = new Vector3(...SKULL.centre).sub(joint).applyQuaternion(turn).add(joint);
    const expected = new Vector3(0, 0, 1).applyQuaternion(turn.invert()).toArray();
    const found = (await scene.picture(128)).sample(0.5 + centre.x / 2, 0.5 - centre.y / 2);
    expect(
      distance(
        found,
        expected.map((part) => encode(0.5 + 0.4 * part)),
      ),
    ).toBeLessThan(3);
  }

  it.each([true, false])('turns with its bone, and leaves out the hair (skinned: %s)', async (isSkinned) => {
    await showFigure({ isSkinned }, 0.5);
    await expectTurn(TURN.degrees / 2);
  });

  it('is set by hand in one step that can be undone, and saved', async () => {
    await showFigure({}, 0);
    const { page } = scene.studio;
    await scene.studio.menu('Look/Set the Head');
    await page.locator('.gizmos [aria-label="Head"]').waitFor({ state: 'attached' });
    const settings = () => scene.studio.run(({ headEdits }) => headEdits.head!.settings);
    const found = await settings();
    expect(
      distance([...found.centre, found.radius, ...found.rotation], [...SKULL.centre, SKULL.radius, 0, 0, 0]),
    ).toBeLessThan(0.01);

    await scene.studio.run(({ headEdits }) => headEdits.set({ rotation: [0, 90, 0] }));
    // Facing +X, its x points away from the camera.
    const turned = [0.1, 0.5, 0.5].map(encode);
    const front = async () => (await scene.picture(128)).sample(0.5, 0.5 - SKULL.centre[1] / 2);
    expect(distance(await front(), turned)).toBeLessThan(3);
    await scene.studio.run(({ files }) => files.save());
    await scene.studio.run(({ document }) => document.undo());
    await expectTurn(0);
    await scene.studio.open(scene.path('figure.celadon'));
    expect(distance(await front(), turned)).toBeLessThan(3);
    await scene.studio.run(({ selection }) => (selection.tab = 'material'));
  });
});

describe('a face shadow map', () => {
  const WIDTH = 64;
  const maskOf = (edge: number, side = WIDTH) => paintPng(side, side, (x) => Array(3).fill(x >= edge ? 255 : 0));
  // The high byte in red, and the low one in green.
  const BYTES = shaderOf(
    'pow((vec3(floor(v / 256.0), mod(v, 256.0), 0.0) / 255.0 + 0.055) / 1.055, vec3(2.4))',
    'uniform sampler2D map; // @param faceShadow\n#define v round(texelFetch(map, ivec2(s.uv * 64.0), 0).r * 65535.0)',
  );
  const valueAt = async (x: number) => {
    const [high, low] = (await scene.studio.capture(WIDTH)).at(x, 30);
    return 256 * high + low;
  };
  /** At texel 30, between edges that lie half a texel before their first lit one. */
  const between = ([from, start]: number[], [to, end]: number[]) =>
    Math.round((65_535 / 180) * (from + ((to - from) * (30.5 - start)) / (end - start)));

  async function showMasks() {
    scene.write('é face-030.png', maskOf(10));
    scene.write('é face-120.png', maskOf(50));
    const values = { map: { file: 'é face-030.png', derived: { recipe: 'faceShadow' } } };
    await scene.show([{ geometry: quad() }], { defaultLook: { shader: scene.write('bytes.glsl', BYTES), values } });
  }

  it('reaches the GPU at 16 bits, and follows masks that are saved, added, broken and deleted', async () => {
    await showMasks();
    expect(await valueAt(30)).toBe(between([30, 10], [120, 50]));
    scene.write('é face-120.png', maskOf(43));
    await until(() => valueAt(30)).toBe(between([30, 10], [120, 43]));
    scene.write('é face-060.png', maskOf(25));
    const good = between([60, 25], [120, 43]);
    await until(() => valueAt(30)).toBe(good);

    scene.write('é face-060.png', maskOf(63));
    await until(() => scene.studio.problems).toEqual([
      expect.stringMatching(/^é face-120.png: .*31% of it is lit where a mask up to é face-060.png is dark/),
    ]);
    scene.write('é face-060.png', maskOf(25, 32));
    await until(() => scene.studio.problems).toEqual([
      expect.stringMatching(/^é face-060.png: .*32×32, and é face-030.png is 64×64/),
    ]);
    expect(await valueAt(30)).toBe(good);
    rmSync(scene.path('é face-060.png'));
    await until(() => scene.studio.problems).toEqual([]);
    expect(await valueAt(30)).toBe(between([30, 10], [120, 43]));
  });

  it('keeps its 16 bits in Godot, Unity and a bundle', async () => {
    await showMasks();
    const [expected, at] = [between([30, 10], [120, 50]), 30 * WIDTH + 30];
    const fileIn = (folder: string, ending: string) =>
      readFileSync(
        scene.path(
          `${folder}/${readdirSync(scene.path(folder), { recursive: true }).find((name) => `${name}`.endsWith(ending))}`,
        ),
      );
    for (const format of ['godot', 'unity'] as const) await exportScene(scene.studio, format, scene.path(format));
    const exr = new EXRLoader().setDataType(FloatType).parse(new Uint8Array(fileIn('godot', '_map.exr')).buffer);
    expect(Math.round(65_535 * exr.data[(at * exr.data.length) / WIDTH ** 2])).toBe(expected);
    expect(decodePng(fileIn('unity', '_map.png')).data[at]).toBe(expected);
    expect(`${fileIn('unity', '_map.png.meta')}`).toContain('textureFormat: 9');

    await exportBundle(scene.studio, scene.path('look.celadon.zip'));
    const files = Object.entries(unzipSync(readFileSync(scene.path('look.celadon.zip'))));
    expect(files.filter(([name]) => name.includes('face-')).map(([, png]) => decodePng(png).data[at])).toEqual([
      expected,
    ]);
  });

  it("starts from the model's own masks, projected where its UVs do not mirror, and sweeps with the light", async () => {
    const values = { FACE: true, WARM_EDGE: false, SECOND_SHADE: false, neckShadow: 0 };
    await scene.show([{ name: 'Face', geometry: sphere(48) }], {
      defaultLook: { shader: 'character', values },
      sun: { shadows: false },
    });
    // A first try is cancelled. Its dialog holds back its answer, so that the masks cannot win the race.
    await scene.studio.inMain(({ dialog }, filePath) => {
      dialog.showSaveDialog = () =>
        new Promise((done) => ((globalThis as any).answer = () => done({ canceled: false, filePath })));
    }, scene.path('Face light-dropped.png'));
    await scene.studio.menu('Look/New Face Masks…');
    await until(() => scene.studio.inMain(() => 'answer' in globalThis)).toBe(true);
    await scene.studio.page.getByRole('button', { name: 'Cancel' }).waitFor();
    await scene.studio.inMain(() => (globalThis as any).answer());
    await scene.studio.run(({ painting }) => painting.cancelMasks());
    await until(() => scene.studio.run(({ notices }) => notices.activity)).toBeUndefined();
    expect(await scene.studio.problems).toEqual([]);

    await scene.studio.answerDialogs(scene.path('Face light.png'));
    await scene.studio.menu('Look/New Face Masks…');
    await until(() => scene.studio.status).toMatch(/^Watching Face light-090.png/);
    expect(readdirSync(scene.path()).filter((name) => name.startsWith('Face light-'))).toHaveLength(10);
    for (const side of [1, -1]) {
      await scene.light(towards(90 * side));
      const row = (await scene.picture(100)).row(35).slice(20, 80);
      const lit = row.filter((value) => value > (row[0] + row[59]) / 2);
      expect([Math.sign(row[59] - row[0]), Math.abs(lit.length - 30) <= 1]).toEqual([side, true]);
    }
  });
});

describe('a new painted map', () => {
  async function paint(slot: string, name: string, kind = 'blank') {
    await scene.studio.answerDialogs(scene.path(name));
    await scene.studio.run(
      ({ painting }, [wanted, how]) =>
        painting.start(
          how as 'blank',
          painting.slots.find(({ parameter }) => parameter.name === wanted)!,
        ),
      [slot, kind],
    );
  }

  it('is written with its guide, assigned in one step and watched, and never replaces a file', async () => {
    const geometry = quad();
    geometry.attributes.uv.array.forEach((value, at, all) => (all[at] = 0.25 + value / (at % 2 ? 4 : 2)));
    await scene.show([{ geometry }], { defaultLook: { shader: 'unlit' } });
    await scene.studio.answerDialogs(scene.path('Mäp 1.png'));
    await scene.studio.page.getByRole('button', { name: 'New painted map for Albedo map…' }).click();
    await until(() => scene.studio.status).toMatch(/^Watching Mäp 1.png/);
    expect(picture('Mäp 1.png').sample()).toEqual([255, 255, 255]);
    const guide = picture('Mäp 1-uv.png');
    const isDrawn = ([u, v]: number[]) => guide.alphaAt(u * guide.width, v * guide.height) > 50;
    expect(
      [
        [0.25, 0.3],
        [0.6, 0.5],
        [0.4995, 0.3751],
        [0.3, 0.3],
        [0.6, 0.75],
      ].map(isDrawn),
    ).toEqual([true, true, true, false, false]);

    await scene.studio.untilReloaded(scene.path('Mäp 1.png'), () => scene.write('Mäp 1.png', solidPng([10, 200, 30])));
    expect((await scene.picture(16)).sample()).toEqual([10, 200, 30]);
    await scene.studio.run(({ document }) => document.undo());
    expect((await scene.picture(16)).sample()).toEqual([255, 255, 255]);

    scene.write('other-uv.png', 'mine');
    await paint('albedoMap', 'Mäp 1.png');
    await paint('albedoMap', 'other.png');
    expect(await scene.studio.problems).toEqual(
      ['other-uv.png', 'Mäp 1.png'].map((name) => expect.stringContaining(`${name}: this file exists`)),
    );
    expect([picture('Mäp 1.png').sample(), existsSync(scene.path('other.png'))]).toEqual([[10, 200, 30], false]);
    await dismiss();
  });

  it('starts as what its slot needs, or as a copy', async () => {
    const slots = [
      'uniform vec3 tint; // @param color default=#ff8000',
      'uniform sampler2D shift; // @param data default=grey',
      'uniform sampler2D glaze; // @param color default=grey',
      'uniform sampler2D shaded; // @param blank=albedo*tint',
    ];
    const shader = scene.write('slots.glsl', shaderOf('s.albedo', slots.join('\n')));
    await scene.show([{ geometry: quad(), material: { albedo: solidPng([200, 100, 50]) } }], {
      defaultLook: { shader },
    });
    const expected = {
      normalMap: [128, 128, 255],
      emissionMap: [0, 0, 0],
      shift: [128, 128, 128],
      glaze: [188, 188, 188],
      shaded: [200, 50, 0],
    };
    for (const [slot, color] of Object.entries(expected)) {
      await paint(slot, `${slot}.png`);
      expect(picture(`${slot}.png`).sample(), slot).toEqual(color);
    }
    await paint('albedoMap', 'copy.png', 'copy');
    expect([picture('copy.png').sample(), (await scene.picture(16)).sample()]).toEqual(Array(2).fill([200, 100, 50]));
  });
});
