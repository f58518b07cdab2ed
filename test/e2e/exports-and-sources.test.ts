// What the command line may write over, and what may leave the machine in an export.
import { existsSync, linkSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { celadon } from '../support/command-line';
import { jsonOfGlb } from '../support/exports';
import { quad, writeModel } from '../support/models';
import { paintPng, solidPng } from '../support/pixels';
import { presetText, projectText, shaderOf, useFolder } from '../support/workspace';

const folder = useFolder();
const run = (line: string) => celadon(folder.path(), ...line.split(' '));
const bytesOf = (name: string) => readFileSync(folder.path(name));
const packed = (name: string) => Object.keys(unzipSync(bytesOf(name)));
const onCube = (defaultLook: object) => projectText({ models: [{ id: 'a', shape: 'cube' }], defaultLook });
const SECRET = paintPng(8, 8, (x, y) => [x * 30, y * 30, 77]);

async function writeGltf(name: string, change: (json: any) => unknown = () => undefined) {
  mkdirSync(folder.path(name.replace(/[^/]*$/, '')), { recursive: true });
  await writeModel(folder.path(name), [{ geometry: quad(), material: { albedo: solidPng([200, 0, 0]) } }]);
  const json = JSON.parse(String(bytesOf(name)));
  change(json);
  folder.write(name, JSON.stringify(json));
}

it.each([
  ['render link/hero.gltf --size 8x8 -o real/albedo.png', 'real/albedo.png'],
  ['render real/hero.gltf --size 8x8 -o alias.png', 'real/albedo.png'],
  ['export link/Fox.glb -o real/Fox.glb', 'real/Fox.glb'],
  ['export real/Fox.glb -o Fox.celadon.zip', 'real/Fox.glb'],
  ['clean-ao ao.png --model link/hero.gltf -o real/albedo.png', 'real/albedo.png'],
])('`%s` does not replace %s', async (line, source) => {
  await writeGltf('real/hero.gltf');
  await writeModel(folder.path('real/Fox.glb'), [{ geometry: quad() }]);
  folder.write('ao.png', solidPng([99, 99, 99]));
  symlinkSync(folder.path('real'), folder.path('link'));
  symlinkSync(folder.path('real/Fox.glb'), folder.path('Fox.celadon.zip'));
  // Like another letter case on Windows or macOS: a second name that no link leads from.
  linkSync(folder.path('real/albedo.png'), folder.path('alias.png'));
  const before = bytesOf(source);
  expect(await run(line)).toMatchObject({ code: 1, stderr: expect.stringContaining('the scene uses this file') });
  expect(bytesOf(source)).toEqual(before);
});

it("does not replace an image of the project's shader, which --shader leaves unread", async () => {
  folder.write('dots.png', SECRET);
  folder.write('look.glsl', shaderOf('texture(dots, s.uv).rgb', 'uniform sampler2D dots; // @param default=dots.png'));
  folder.write('a.celadon', onCube({ shader: 'look.glsl' }));
  expect([(await run('render a.celadon --shader cel --size 8x8 -o dots.png')).code, bytesOf('dots.png')]).toEqual([
    1,
    SECRET,
  ]);
});

describe('a GLB', () => {
  it('holds no image that the picture does not use', async () => {
    folder.write('private/notes.txt', 'my secret notes');
    await writeGltf('work/a/hero.gltf', (json) => {
      const uri = '../../private/notes.txt';
      json.images.push({ uri }, { uri, mimeType: 'image/png' }, { uri: 'missing.png' });
      json.textures.push({ source: 2 });
      json.extensionsUsed = ['KHR_materials_sheen'];
      json.materials[0].extensions = { KHR_materials_sheen: { sheenColorTexture: { index: 1 } } };
    });
    expect((await run('export work/a/hero.gltf -o out.glb')).code).toBe(0);
    expect([bytesOf('out.glb').includes('secret'), jsonOfGlb(bytesOf('out.glb')).images.length]).toEqual([false, 1]);
  });

  it("holds nothing of a removed object or a replaced map, and keeps the object's namesake", async () => {
    const [kept, replaced] = [solidPng([1, 2, 3]), solidPng([4, 5, 6])];
    await writeModel(folder.path('model.glb'), [
      { name: 'Crate', geometry: quad(), material: { name: 'Open', albedo: replaced } },
      { name: 'Crate', geometry: quad(3), material: { name: 'Secret', albedo: SECRET } },
    ]);
    folder.write('kept.png', kept);
    const materials = [{ name: 'Open', inputs: { albedoMap: { file: 'kept.png' } } }];
    const model = { id: 'a', file: 'model.glb', materials, objects: [{ name: 'Crate (2)', removed: true }] };
    folder.write('a.celadon', projectText({ models: [model] }));
    expect((await run('export a.celadon -o out.glb')).code).toBe(0);
    const glb = bytesOf('out.glb');
    expect([SECRET, replaced, 'Secret'].map((part) => glb.includes(part))).toEqual([false, false, false]);
    const { meshes, images, accessors } = jsonOfGlb(glb);
    expect([meshes.length, images.length, accessors.length]).toEqual([1, 1, 4]);
  });

  it.each([
    ['an image', 'albedo.png', (json: any) => (json.images[0].uri = '../private/albedo.png')],
    ['a buffer', 'hero.bin', (json: any) => (json.buffers[0].uri = '../private/hero.bin')],
  ])('takes %s from outside the folder only with --allow', async (_, name, change) => {
    await writeGltf('private/hero.gltf');
    await writeGltf('work/hero.gltf', change);
    expect(await run('export work/hero.gltf -o out.glb')).toEqual({
      code: 1,
      stdout: '',
      stderr: `private/${name}: error: it lies outside the project's folder, so nothing was exported. To pack it, add --allow private\n`,
    });
    expect(existsSync(folder.path('out.glb'))).toBe(false);
    expect((await run('export work/hero.gltf -o out.glb --allow private')).code).toBe(0);
  });
});

describe('a bundle', () => {
  it('takes what a link leads to only with --allow', async () => {
    folder.write('my notes/secret.txt', '// my secret notes');
    folder.write('work/look.glsl', shaderOf('vec3(1)', '#include "lib.glsl"'));
    symlinkSync(folder.path('my notes/secret.txt'), folder.path('work/lib.glsl'));
    folder.write('work/a.celadon', onCube({ shader: 'look.glsl' }));
    expect(await run('export work/a.celadon -o a.celadon.zip --allow work')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(
        /^work\/lib.glsl: error: it leads to my notes\/secret.txt, .* --allow 'my notes'\n$/,
      ),
    });
    expect(existsSync(folder.path('a.celadon.zip'))).toBe(false);
    await celadon(folder.path(), 'export', 'work/a.celadon', '-o', 'a.celadon.zip', '--allow', 'my notes');
    expect(packed('a.celadon.zip')).toContain('shaders/a/lib.glsl');
  });

  it.each([
    [
      'a built-in name',
      () => `celadon:${'../'.repeat(12)}${folder.path('assets/shaders/lib/photo.png')}`,
      /takes no path/,
    ],
    ["a folder named like Celadon's", () => '../assets/shaders/lib/photo.png', /--allow assets\/shaders\/lib/],
  ])('does not take a private image behind %s', async (_, file, message) => {
    folder.write('assets/shaders/lib/photo.png', SECRET);
    folder.write('work/a.celadon', onCube({ inputs: { albedoMap: { file: file() } } }));
    expect(await run('export work/a.celadon -o a.celadon.zip')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
    expect(existsSync(folder.path('a.celadon.zip'))).toBe(false);
  });

  it("leaves out a slot that is switched off, and a removed object's look", async () => {
    await writeModel(
      folder.path('model.glb'),
      ['Shown', 'Gone'].map((name) => ({ name, geometry: quad() })),
    );
    folder.write('secret.png', SECRET);
    const materials = [
      { name: 'Gone', inputs: { albedoMap: { file: 'secret.png' } } },
      { name: 'Shown', values: { SPECULAR: false, specularMask: { file: 'secret.png' } } },
    ];
    const model = { id: 'a', file: 'model.glb', materials, objects: [{ name: 'Gone', removed: true }] };
    folder.write('a.celadon', projectText({ models: [model] }));
    expect((await run('export a.celadon -o a.celadon.zip')).stderr).toContain('Gone is left out');
    expect(packed('a.celadon.zip').filter((name) => /secret|Gone/.test(name))).toEqual([]);
  });

  it('carries a before= image, from a linked shader of a linked project, and is updated by the command', async () => {
    folder.write('work/real/old.png', solidPng([1, 2, 3]));
    const shader = folder.write(
      'work/real/look.glsl',
      shaderOf('texture(map, s.uv).rgb', 'uniform sampler2D map; // @param before=old.png'),
    );
    symlinkSync(shader, folder.path('work/look.glsl'));
    symlinkSync(folder.write('work/a.celadon', onCube({ shader: 'look.glsl' })), folder.path('a.celadon'));
    expect((await run('export a.celadon -o a.celadon.zip')).code).toBe(0);
    await run('import a.celadon.zip -o theirs');
    expect(bytesOf('theirs/textures/a/old.png')).toEqual(solidPng([1, 2, 3]));

    folder.write('work/real/old.png', solidPng([4, 5, 6]));
    await run('export a.celadon -o a.celadon.zip');
    expect(await run('import a.celadon.zip -o theirs --update')).toMatchObject({
      code: 0,
      stderr: 'replaced theirs/textures/a/old.png\n',
    });
    expect(bytesOf('theirs/textures/a/old.png')).toEqual(solidPng([4, 5, 6]));
  });
});

it('check names each value that would be passed over, and a missing clip', async () => {
  const values = { softness: '0.1', sofness: 0.1, OUTLINE: true };
  folder.write('a.preset.json', presetText({ values, inputs: { opacty: 1 } }));
  await writeModel(folder.path('model.glb'), [{ geometry: quad() }]);
  folder.write(
    'a.celadon',
    projectText({ models: [{ id: 'a', file: 'model.glb', clip: 'Walk' }], defaultLook: { values } }),
  );
  const { code, stderr } = await run('check a.preset.json a.celadon');
  expect([code, ...stderr.replace(/\. There are: \w+,.*/g, '').split('\n')]).toEqual([
    1,
    'a.preset.json: error: values.softness: expected a number, not "0.1"',
    'a.preset.json: error: values.sofness: no such parameter',
    'a.preset.json: error: inputs.opacty: no such parameter',
    'a.celadon: error: model.glb has no clip "Walk". There are: none',
    'a.celadon: error: the default look: values.softness: expected a number, not "0.1"',
    'a.celadon: warning: the default look: values.sofness: no such parameter',
    '',
  ]);
});
