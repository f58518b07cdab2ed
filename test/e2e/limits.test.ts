import { truncateSync } from 'node:fs';
import { expect, it } from 'vitest';
import { startCeladon } from '../support/command-line';
import { call, graphText } from '../support/graphs';
import { quad, writeModel } from '../support/models';
import { solidPng } from '../support/pixels';
import { projectText, shaderOf, useFolder } from '../support/workspace';

const folder = useFolder();
/** No process may take more memory than this, so reading any of the inputs whole would fail in other words. */
const CAPPED = process.platform === 'linux' ? ['prlimit', `--data=${1500 * 2 ** 20}`] : [];

async function run(...args: string[]) {
  const { output, closed } = startCeladon(folder.path(), args, CAPPED);
  return { code: (await closed)[0], problems: output.stderr.trim().split('\n').sort() };
}

function blankFile(name: string, megabytes: number) {
  truncateSync(folder.write(name, ''), megabytes * 2 ** 20);
  return name;
}

const numbers = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer);
const text = (latin1: string) => Buffer.from(latin1, 'latin1');

function hugePng() {
  const png = Buffer.from(solidPng([0, 0, 0]));
  png.writeUInt32BE(30_000, 16);
  png.writeUInt32BE(20_000, 20);
  return png;
}

it('refuses an oversized image of each kind by its header', async () => {
  const images = {
    'a.exr': Buffer.concat([text('v/1\x01\x02\0\0\0dataWindow\0box2i\0'), numbers(16, 0, 0, 29_999, 19_999)]),
    'a.hdr': text('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 20000 +X 30000\n'),
    'a.ktx2': Buffer.concat([text('\xabKTX 20\xbb\r\n\x1a\n'), numbers(0, 1, 30_000, 20_000, 0, 0, 1, 1, 1)]),
    'a.png': hugePng(),
    'a.tga': Buffer.concat([numbers(10 << 16, 0, 0, 30_000 + (20_000 << 16), 32), Buffer.alloc(64)]),
  };
  const models = Object.entries(images).map(([file, contents]) => {
    folder.write(file, contents);
    return { id: file, shape: 'cube', materials: [{ name: 'Cube', inputs: { albedoMap: { file } } }] };
  });
  expect(await run('check', folder.write('scene.celadon', projectText({ models })))).toEqual({
    code: 1,
    problems: Object.keys(images).map(
      (name) => `${name}: error: the image is 30000×20000, and the limit is 16384 on a side`,
    ),
  });
});

it('refuses oversized models, shaders, graphs, projects and bundles', async () => {
  const gltf = (count: number, more: object[] = []) =>
    JSON.stringify({
      asset: { version: '2.0' },
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ count, type: 'VEC3', componentType: 5126 }, ...more],
    });
  folder.write('lut.glsl', 'float a;'.repeat(100_000));
  const includes = (count: number, name: (index: number) => string) =>
    shaderOf(
      'vec3(1)',
      `#if 1\n${Array.from({ length: count }, (_, at) => `#include "${name(at)}"\n`).join('')}#endif`,
    );
  const written = {
    'dense.gltf': gltf(150e6),
    'sparse.gltf': gltf(3, [{ count: 1e9, type: 'MAT4', componentType: 5126 }]),
    'repeats.glsl': includes(3000, () => 'lut.glsl'),
    'many.glsl': includes(40_000, (index) => `${index}.glsl`),
    'wordy.glsl': shaderOf('vec3(1)', `uniform float a; // @param ${'('.repeat(1e6)}`),
    'wide.graph.json': graphText(Array.from({ length: 2001 }, (_, index) => call(`n${index}`, 'add'))),
  };
  for (const [name, contents] of Object.entries(written)) folder.write(name, contents);
  const blanks = [
    blankFile('a.glb', 2100),
    blankFile('a.obj', 1800),
    blankFile('a.celadon.zip', 1800),
    blankFile('a.celadon', 1800),
  ];

  expect(await run('check', ...blanks, ...Object.keys(written))).toEqual({
    code: 1,
    problems: [
      'a.celadon.zip: error: the file is larger than 1024 MB',
      'a.celadon: error: the file is larger than 16 MB',
      'a.glb: error: the file is larger than 2000 MB',
      'a.obj: error: the file is larger than 500 MB',
      'dense.gltf: error: the model has 150,000,000 vertices, and the limit is 50 million',
      'many.glsl: error: it includes more than 500 files',
      'repeats.glsl: error: longer than 4 million characters with its includes',
      'sparse.gltf: error: the model unpacks to more than 2000 MB',
      'wide.graph.json: error: nodes: a graph holds at most 2000 nodes',
      'wordy.glsl:1: error: an annotation or pragma holds at most 4000 characters',
    ],
  });
});

it('refuses a bundle of too many materials before it draws their pictures', async () => {
  const names = Array.from({ length: 400 }, (_, at) => `Paint ${at}`);
  await writeModel(
    folder.path('many.glb'),
    names.map((name) => ({ name, geometry: quad(1), material: { name } })),
  );
  const materials = names.map((name, at) => ({ name, shader: 'toon', inputs: { roughness: at / 400 } }));
  folder.write('many.celadon', projectText({ models: [{ id: 'many', file: 'many.glb', materials }] }));
  expect(await run('export', 'many.celadon', '-o', 'many.celadon.zip')).toEqual({
    code: 1,
    problems: [expect.stringMatching(/error: the 400 presets of "many" need \d+ files, and a bundle holds 2000$/)],
  });
});
