import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { afterEach, expect, it, onTestFinished } from 'vitest';
import { floor, quad, sphere } from '../support/models';
import { decode, solidPng } from '../support/pixels';
import { useScenes } from '../support/scenes';
import { shaderOf } from '../support/workspace';

const scene = useScenes();
const shown = async () => (await scene.studio.capture(16)).sample();

// Chromium logs the loss itself, and three.js later freeing what went with it.
afterEach(() => {
  const unexpected = (text: string) => !/CONTEXT_LOST|delete\w*: object does not belong/.test(text);
  expect(scene.studio.pageErrors.splice(0).filter(unexpected)).toEqual([]);
});

async function loseContext() {
  await scene.studio.run(({ engine }) => {
    (window as any).driver = engine.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    (window as any).driver.loseContext();
  });
  await expect.poll(() => scene.studio.status).toMatch(/driver has reset/);
}

async function restoreContext() {
  await scene.studio.run(() => (window as any).driver.restoreContext());
  await expect.poll(() => scene.studio.status).toMatch(/picture is back/);
  await scene.studio.settle();
}

it('draws the same after a lost WebGL context, and gives no empty picture meanwhile', async () => {
  await scene.show(
    [
      { geometry: sphere(24, 0.5), position: [0, 0.6, 0], material: { albedo: solidPng([200, 90, 40]) } },
      { geometry: floor(4) },
    ],
    {
      camera: { position: [0, 2, 4], target: [0, 0.4, 0], fov: 35, orthographic: false },
      sun: { direction: [1, 1, 0.3] },
      post: [{ id: 'ink', shader: 'outline' }],
      materials: [{ name: 'Mesh 1', shader: 'interior' }],
    },
  );
  const [before, onScreen, project] = [await scene.picture(), await scene.studio.screen(), await scene.studio.project];
  await loseContext();
  await expect(scene.studio.capture()).rejects.toThrow(/GPU|context|driver/);
  await restoreContext();
  expect((await scene.studio.screen()).differenceFrom(onScreen, 0)).toBe(0);
  expect((await scene.picture()).differenceFrom(before, 0)).toBe(0);
  expect(await scene.studio.project).toEqual(project);
});

it('shows a shader that was saved while the context was lost', async () => {
  scene.write('look.glsl', shaderOf('vec3(1, 0, 0)'));
  await scene.show([{ geometry: quad() }], { defaultLook: { shader: 'look.glsl' } });
  await loseContext();
  scene.write('look.glsl', shaderOf('vec3(0, 1, 0)'));
  await expect.poll(() => scene.studio.status).toMatch(/look.glsl/);
  await restoreContext();
  await expect.poll(shown).toEqual([0, 255, 0]);
  expect(await scene.studio.problems).toEqual([]);
});

it('follows a checkout that replaces a thousand files around the ones in use', async () => {
  const checkOut = (level: number) => {
    for (let index = 0; index < 1000; index++)
      scene.write(`art/${index}.glsl`, `const float level = ${decode(level)};`);
    scene.write('art/look.glsl', shaderOf(`vec3(level, ${decode(level)}, 0)`, '#include "500.glsl"'));
  };
  checkOut(40);
  await scene.show([{ geometry: quad() }], { defaultLook: { shader: 'art/look.glsl' } });
  expect(await shown()).toEqual([40, 40, 0]);
  checkOut(200);
  await expect.poll(shown).toEqual([200, 200, 0]);
  expect(await scene.studio.problems).toEqual([]);
});

it('keeps the edits, and names the file, when a save cannot be written', async () => {
  await scene.show([{ geometry: quad() }]);
  await scene.change({ sun: { intensity: 3 } });
  // Permissions do not stop root, but a file in a folder's place stops everyone.
  writeFileSync(scene.path('blocked'), '');
  await scene.studio.answerDialogs(scene.path('blocked/copy.celadon'));
  await scene.studio.menu('File/Save As…');
  await expect
    .poll(() => scene.studio.problems)
    .toEqual([expect.stringMatching(/^copy.celadon: cannot be written: .* not a folder/)]);
  expect(await scene.studio.run(({ document }) => document.isUnsaved)).toBe(true);

  renameSync(scene.path('blocked'), scene.path('moved'));
  mkdirSync(scene.path('blocked'));
  await scene.studio.menu('File/Save As…');
  await expect.poll(() => readdirSync(scene.path('blocked'))).toEqual(['copy.celadon']);
  expect(JSON.parse(readFileSync(scene.path('blocked/copy.celadon'), 'utf8')).sun.intensity).toBe(3);
});

it('keeps the last saved project and the edits when the disk is full, or read-only', async ({ skip }) => {
  const disk = scene.path('disk');
  mkdirSync(disk);
  const mount = (options: string) => spawnSync('mount', ['-t', 'tmpfs', '-o', options, 'tmpfs', disk]).status === 0;
  if (!mount('size=64k')) skip('a small disk can be mounted only by root, on Linux');
  onTestFinished(() => void spawnSync('umount', ['--lazy', disk]));

  await scene.show([{ geometry: quad() }]);
  await scene.studio.answerDialogs(scene.path('disk/copy.celadon'));
  await scene.studio.menu('File/Save As…');
  await expect.poll(() => scene.studio.status).toBe('Saved copy.celadon');
  const saved = readFileSync(scene.path('disk/copy.celadon'), 'utf8');

  // The first part of this still fits.
  await scene.change({ defaultLook: { tags: { note: 'long '.repeat(20_000) } } });
  await scene.studio.menu('File/Save');
  await expect.poll(() => scene.studio.problems).toEqual(['copy.celadon: cannot be written: the disk is full']);
  expect(mount('remount,size=1m,ro')).toBe(true);
  await scene.studio.menu('File/Save');
  await expect.poll(() => scene.studio.problems).toContain('copy.celadon: cannot be written: the disk is read-only');
  expect(readdirSync(disk)).toEqual(['copy.celadon']);
  expect(readFileSync(scene.path('disk/copy.celadon'), 'utf8')).toBe(saved);

  expect(mount('remount,rw')).toBe(true);
  await scene.studio.menu('File/Save');
  await expect.poll(() => readFileSync(scene.path('disk/copy.celadon'), 'utf8')).toContain('long long');
});
