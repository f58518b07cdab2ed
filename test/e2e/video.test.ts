import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { BoxGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { celadon, readPicture, startCeladon } from '../support/command-line';
import { quad, sphere, writeModel } from '../support/models';
import { distance, encode, solidPng, type Pixels } from '../support/pixels';
import { towards, useScenes } from '../support/scenes';
import { decodeVideo, exportVideo, HAS_FFMPEG, prepareVideo } from '../support/videos';
import { shaderOf } from '../support/workspace';

const scene = useScenes();
const painted = (color: string) => ({ defaultLook: { shader: scene.write('paint.glsl', shaderOf(color)) } });
const decoded = (name: string) => decodeVideo(scene.path(name.replace('####', '%04d')));
const filesIn = (folder = '') => readdirSync(scene.path(folder)).filter((name) => name !== '.config');
/** With how far a flat colour may stray, out of 255. */
const FORMATS = [
  ['a.mp4', 4],
  ['a.webm', 3],
  ['a.gif', 1],
  ['a-####.png', 1],
] as const;

/** From −1 to 1 across the picture. */
function middleOf(picture: Pixels) {
  const bright = picture.where(([red]) => red > 128);
  return (bright.reduce((sum, [x]) => sum + x + 0.5, 0) / bright.length / picture.width) * 2 - 1;
}

describe.skipIf(!HAS_FFMPEG)('a video, as FFmpeg reads it', () => {
  it('shows one turn of the light in the right colours, at the right times, in every format', async () => {
    await scene.show([{ geometry: quad(8) }], painted('mainLight(s).direction * 0.5 + 0.5'));
    for (const [name, tolerance] of FORMATS) {
      await exportVideo(scene.studio, scene.path(name), [65, 33], { motion: 'light', seconds: 0.4, fps: 30 });
      const { frames, stream, seconds, starts } = decoded(name);
      expect([frames.length, stream.width, stream.height], name).toEqual(
        name === 'a.mp4' ? [12, 66, 34] : [12, 65, 33],
      );
      for (const [at, frame] of frames.entries()) {
        const wanted = towards(at * 30).map((part) => encode(part * 0.5 + 0.5));
        expect(
          frame.count((color) => distance(color, wanted) > tolerance),
          `${name} ${at}`,
        ).toBe(0);
        if (!name.endsWith('png')) expect(Math.abs(starts[at] - at / 30)).toBeLessThan(0.005);
      }
      if (!name.endsWith('png')) expect(seconds).toBeCloseTo(0.4, 2);
    }
    expect(decoded('a.mp4').stream).toMatchObject({ codec_name: 'h264', pix_fmt: 'yuv420p', color_space: 'bt709' });
    const mp4 = readFileSync(scene.path('a.mp4'));
    expect(mp4.indexOf('moov')).toBeLessThan(mp4.indexOf('mdat'));
    expect(readFileSync(scene.path('a.gif')).includes('NETSCAPE2.0\x03\x01\0\0')).toBe(true);
    expect((await scene.studio.project).sun.direction).toEqual([0, 0, 1]);
  });

  it('shows one turn of the camera, with alpha where the format has it', async () => {
    await scene.show([{ geometry: sphere(32, 0.25), position: [0.6, 0, 0.3] }], painted('vec3(1.0)'));
    for (const [name] of FORMATS.slice(1)) {
      await exportVideo(scene.studio, scene.path(name), [64, 64], { seconds: 1, fps: 6, transparent: true });
      const { frames } = decoded(name);
      expect(frames).toHaveLength(6);
      for (const [at, frame] of frames.entries()) {
        const [sin, , cos] = towards(at * 60);
        const across = 0.6 * cos - 0.3 * sin;
        const shown = frame.where((_, x, y) => frame.alphaAt(x, y) > 127);
        expect(Math.abs(shown.length / (Math.PI * 8 ** 2) - 1), name).toBeLessThan(0.1);
        expect(shown.reduce((sum, [x]) => sum + x + 0.5, 0) / shown.length / 32 - 1).toBeCloseTo(across, 1);
        expect(
          [frame.alphaAt(0, 0), frame.alphaAt(32 + 32 * across, 32)].map((alpha) => Math.round(alpha / 5)),
        ).toEqual([0, 51]);
      }
    }
  });

  it("keeps a GIF's still pixels still and its gradients true", async () => {
    const gradient = 's.position.x > 0.5 ? mainLight(s).direction * 0.5 + 0.5 : vec3(s.screenUv, 0.3)';
    await scene.show([{ geometry: quad(8) }], painted(gradient));
    await exportVideo(scene.studio, scene.path('a.gif'), [96, 96], { motion: 'light', seconds: 1, fps: 5 });
    const [first, ...rest] = decoded('a.gif').frames;
    for (const frame of rest)
      expect(frame.count((color, x, y) => x < 70 && distance(color, first.at(x, y)) > 0)).toBe(0);
    // What the eye sees of a dither is its mean.
    for (let at = 16; at < 64; at += 4) {
      const block = first.where((_, x, y) => x >> 2 === at >> 2 && y >> 2 === 10).map(([x, y]) => first.at(x, y)[0]);
      expect(Math.abs(block.reduce((sum, red) => sum + red) / 16 - encode((at + 2) / 96))).toBeLessThan(3);
    }
  });
});

describe('in the window', () => {
  it('the frame guide holds just what a picture and a video hold', async () => {
    const { studio } = scene;
    await scene.show([{ geometry: quad(8) }], painted('vec3(s.position.xy * 0.25 + 0.5, s.screenUv.x)'));
    await studio.menu('Camera/Frame Guide/Cinema 21:9');
    await studio.page.getByText('2520 × 1080 · 21:9').waitFor();
    await studio.run(({ selection }) => selection.select(undefined));
    await studio.settle();
    const screen = await studio.screen();
    expect(screen.width / screen.height).toBeCloseTo(21 / 9, 1);

    await exportVideo(studio, scene.path('plain.png'), [210, 90], { seconds: 0.1, fps: 10 });
    await studio.answerDialogs(scene.path('still.png'));
    await studio.menu('File/Save Picture…');
    await studio.page.getByRole('button', { name: 'Save…' }).click();
    await expect.poll(() => studio.status).toBe('Saved still.png');
    const [frame, still] = ['plain-0001.png', 'still.png'].map((name) => readPicture(scene.path(name)));
    expect(frame.data).toEqual(still.data);
    for (const at of [
      [0.1, 0.1],
      [0.5, 0.95],
      [0.9, 0.6],
    ])
      expect(distance(screen.sample(...at), frame.sample(...at))).toBeLessThan(5);
    await studio.menu('Camera/Frame Guide/Show the Frame Guide');
  });

  it('Cancel leaves the earlier files and nothing else, and a save halfway waits its turn', async () => {
    const { studio } = scene;
    await scene.show([{ geometry: quad(8) }], painted('vec3(1.0)'));
    for (const name of ['a.mp4', 'a-0002.png']) scene.write(name, 'earlier');
    const before = filesIn();
    await studio.answerPrompt('Replace');
    for (const name of ['a.mp4', 'a-####.png', 'new/folders/a.gif']) {
      await prepareVideo(studio, scene.path(name), [32, 32], { seconds: 600, fps: 10 });
      await studio.page.getByRole('button', { name: 'Export…' }).click();
      await studio.page.waitForFunction(() => window.stores.video.progress!.done > 5);
      await studio.page.getByRole('button', { name: 'Cancel' }).click();
      await studio.run(({ video }) => video.finished());
      expect([filesIn(), await studio.problems]).toEqual([before, []]);
    }
    for (const name of ['a.mp4', 'a-0002.png']) expect(readFileSync(scene.path(name), 'utf8')).toBe('earlier');
    expect(await studio.takePrompts()).toContainEqual(expect.stringContaining('1 of these 6000 names are taken'));

    await prepareVideo(studio, scene.path('b/##.png'), [16, 16], { motion: 'light', seconds: 4, fps: 10 });
    const saving = studio.run(({ video }) => video.save());
    await studio.page.waitForFunction(() => window.stores.video.progress!.done > 0);
    await studio.untilReloaded(scene.path('paint.glsl'), () => painted('vec3(0.0)'));
    await saving;
    expect(readPicture(scene.path('b/40.png')).sample()).toEqual([255, 255, 255]);
    expect((await scene.picture(16)).sample()).toEqual([0, 0, 0]);
  });

  it('a camera turntable goes round a building that is in its way, and starts from the view', async () => {
    const building = new BoxGeometry(6, 4, 4).translate(0, 0, -4);
    const camera = { position: [0, 0, 4], target: [0, 0, 0], fov: 40, orthographic: false };
    await scene.show([{ geometry: sphere(16, 0.5) }, { geometry: building }], {
      ...painted('vec3(s.position.z < -5.99, s.position.z > -1.0, 1.0)'),
      camera,
    });
    await exportVideo(scene.studio, scene.path('#.png'), [48, 32], { seconds: 1, fps: 2, transparent: true });
    const [first, behind] = ['1.png', '2.png'].map((name) => readPicture(scene.path(name)));
    const ball = (Math.tan(Math.asin(0.5 / 4)) / Math.tan(Math.PI / 9)) * 16;
    expect(
      first.count(([, green], x, y) => green > 187 && first.alphaAt(x, y) > 127) / (Math.PI * ball ** 2),
    ).toBeCloseTo(1, 0);
    // The back wall from outside, with room around it.
    expect([behind.sample(), behind.alphaAt(0, 16), behind.alphaAt(47, 16)]).toEqual([[255, 0, 255], 0, 0]);

    await scene.studio.menu('Compare/Turn the Camera');
    await scene.studio.page.waitForFunction(() => window.stores.viewport.camera.position[2] < -6);
    await scene.studio.menu('Compare/Turn the Camera');
  });

  it("a long model that was only opened stays in a turntable's picture", async () => {
    await writeModel(scene.path('rod.glb'), [{ geometry: sphere(16).scale(0.2, 0.2, 1).rotateY(0.5) }]);
    await scene.studio.open(scene.path('rod.glb'));
    await scene.change({ environment: { floorShadow: false } });
    const camera = () => scene.studio.run(({ viewport }) => viewport.camera);
    const before = await camera();
    await exportVideo(scene.studio, scene.path('#.png'), [40, 60], { seconds: 1, fps: 4, transparent: true });
    expect(await camera()).toEqual(before);
    const widths = [1, 2, 3, 4].map((at) => {
      const frame = readPicture(scene.path(`${at}.png`));
      const columns = frame.where((_, x, y) => frame.alphaAt(x, y) > 127).map(([x]) => x);
      expect(columns.filter((x) => x === 0 || x === 39)).toEqual([]);
      return new Set(columns).size;
    });
    expect(Math.max(...widths)).toBeGreaterThan(20);
  });

  it('no frame replaces a texture of the scene', async () => {
    const texture = scene.write('skin-02.png', solidPng([200, 10, 10]));
    const { mtimeMs } = statSync(texture);
    await scene.show([{ geometry: quad() }], { defaultLook: { inputs: { albedoMap: { file: texture } } } });
    await scene.studio.answerPrompt('Replace');
    await exportVideo(scene.studio, scene.path('skin-##.png'), [16, 16], { seconds: 1, fps: 3 });
    expect(await scene.studio.problems).toEqual(['skin-02.png: the scene uses this file. Choose another name']);
    expect([filesIn(), statSync(texture).mtimeMs]).toEqual([['model.glb', 'scene.celadon', 'skin-02.png'], mtimeMs]);
  });
});

describe('on the command line', () => {
  const run = (line: string) => celadon(scene.path(), ...line.split(' '));

  it("each frame is at its own time, and a long model stays in a turntable's picture", async () => {
    const rod = sphere(16).scale(0.25, 0.25, 1).rotateY(0.5);
    await writeModel(scene.path('rod.glb'), [{ geometry: rod }]);
    painted('vec3(1.0, time / 4.0, 0.0)');
    scene.write('é/5.png', 'earlier');
    const options = '--turntable camera --seconds 2 --fps 2 --time 1 --size 60x120 --shader paint.glsl';
    const { code, stdout, stderr } = await run(`render rod.glb -o é/#.png ${options}`);
    expect([code, stdout]).toEqual([0, 'é/#.png\n']);
    expect(stderr).toMatch(/^frame 1 of 4\n.*5\.png and any after it are left from an earlier video/s);
    for (const at of [0, 1, 2, 3]) {
      const frame = readPicture(scene.path(`é/${at + 1}.png`));
      expect(distance(frame.sample(), [255, encode((1 + at / 2) / 4), 0])).toBeLessThan(1);
      expect(frame.count(([red], x) => red > 128 && (x === 0 || x === 59))).toBe(0);
      expect(Math.abs(middleOf(frame))).toBeLessThan(0.2);
    }
  });

  it('--set changes the effect that --post adds, and not its twin in the project', async () => {
    await scene.show([{ geometry: quad(8) }], { ...painted('vec3(0.1)'), post: [{ id: 'grade', shader: 'grade' }] });
    await run('render scene.celadon -o a.png --size 16x16 --post grade --set exposure=1');
    expect(readPicture(scene.path('a.png')).sample()[0]).toBeCloseTo(encode(0.2), -0.4);
  });

  it.skipIf(process.platform !== 'linux')('Ctrl+C leaves the earlier file and nothing else', async () => {
    await writeModel(scene.path('card.glb'), [{ geometry: quad() }]);
    scene.write('a.webm', 'earlier');
    const line = 'render card.glb -o a.webm --seconds 600 --size 32x32 --shader unlit';
    // As a terminal does, it signals the whole group.
    const { child, closed } = startCeladon(scene.path(), line.split(' '), ['setsid']);
    await once(child.stderr, 'data');
    expect(filesIn()).toHaveLength(3);
    process.kill(-child.pid!, 'SIGINT');
    const [code] = await closed;
    expect([code === 0, filesIn(), readFileSync(scene.path('a.webm'), 'utf8')]).toEqual([
      false,
      ['a.webm', 'card.glb'],
      'earlier',
    ]);
  });

  it('refuses what a format cannot hold', async () => {
    const [single, clear] = await Promise.all([
      run('render -o a.png --fps 5'),
      run('render -o a.MP4 --background transparent'),
    ]);
    expect(single).toMatchObject({ code: 2, stderr: expect.stringContaining('--fps is for a video') });
    expect(clear).toMatchObject({ code: 2, stderr: expect.stringContaining('MP4 cannot be transparent') });
  });
});
