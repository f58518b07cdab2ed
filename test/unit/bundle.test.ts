import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strToU8, zipSync, type Zippable } from 'fflate';
import { describe, expect, it } from 'vitest';
import { Bundle } from '#shared/bundle/bundle';
import { FileError } from '#shared/problem';
import { unpackBundle } from '../../electron/bundles/unpack';
import { shaderOf, useFolder } from '../support/workspace';

const folder = useFolder();
const presetOf = (contents: object) =>
  JSON.stringify({ format: 'celadon-preset', version: 1, shader: '../shaders/a.glsl', ...contents });
const SOUND = {
  'presets/a.preset.json': presetOf({}),
  'shaders/a.glsl': shaderOf('vec3(1)'),
  'references/a.png': 'picture',
};

/** Packed without the product's code, with true hashes unless `after` changes a file. */
function archive(changes: Record<string, string> = {}, after: Zippable = {}, header = {}) {
  const texts = Object.entries({ ...SOUND, ...changes });
  const picture = 'references/a.png';
  const manifest = {
    format: 'celadon-bundle',
    version: 1,
    name: 'a',
    textures: [],
    ...header,
    presets: [
      {
        name: 'a',
        file: 'presets/a.preset.json',
        thumbnail: picture,
        references: { foreground: picture, background: picture },
        ramps: [],
      },
    ],
    files: Object.fromEntries(texts.map(([name, text]) => [name, createHash('sha256').update(text).digest('hex')])),
  };
  return zipSync({
    ...Object.fromEntries(
      [...texts, ['manifest.json', JSON.stringify(manifest)]].map(([name, text]) => [name, strToU8(text)]),
    ),
    ...after,
  });
}

function claimingSize(bytes: number) {
  const zipped = Buffer.from(zipSync({ 'a.png': new Uint8Array(1) }, { level: 0 }));
  zipped.writeUInt32LE(bytes, zipped.indexOf('PK\x01\x02') + 24);
  return zipped;
}

const unpack = (bytes: Uint8Array) =>
  unpackBundle({ path: folder.write('a.celadon.zip', bytes), folder: folder.path('out') });

describe('a bundle is refused, with nothing written', () => {
  it.each([
    ['a path that climbs out', archive({ '../evil.glsl': '' }), /"..\/evil.glsl" leaves the folder/],
    ['an absolute path', archive({ '/tmp/evil.glsl': '' }), /leaves the folder/],
    ['a Windows path', archive({ 'C:\\evil.glsl': '' }), /leaves the folder/],
    [
      'a link',
      archive({}, { 'shaders/b.glsl': [strToU8('../../b'), { os: 3, attrs: 0o120777 << 16 }] }),
      /"shaders\/b.glsl" is a link/,
    ],
    ['a program', archive({ 'run.sh': '' }), /not a shader, an image or JSON/],
    ['names that differ only in case', archive({ 'shaders/A.glsl': '' }), /in it twice/],
    [
      'an include outside it',
      archive({ 'shaders/a.glsl': shaderOf('vec3(1)', '#include "../../secret.glsl"') }),
      /shaders\/a.glsl:1: .*outside the bundle/,
    ],
    [
      "an include of the reader's library",
      archive({ 'shaders/a.glsl': shaderOf('vec3(1)', '#include <celadon/ramp.glsl>') }),
      /outside the bundle/,
    ],
    [
      'a default texture outside it',
      archive({ 'shaders/a.glsl': shaderOf('vec3(1)', 'uniform sampler2D t; // @param default=/home/a.png') }),
      /"\/home\/a.png" is outside/,
    ],
    [
      "a preset's texture outside it",
      archive({ 'presets/a.preset.json': presetOf({ inputs: { albedoMap: { file: '../../a.png' } } }) }),
      /outside the bundle/,
    ],
    [
      'a wrong hash',
      archive({}, { 'shaders/a.glsl': strToU8(shaderOf('vec3(0)')) }),
      /"shaders\/a.glsl" has the wrong hash/,
    ],
    ['an unlisted file', archive({}, { 'extra.png': strToU8('') }), /not in the manifest/],
    ['a newer version', archive({}, {}, { version: 2 }), /newer Celadon/],
    ['a size past the limit', claimingSize(2 ** 31), /more than 1024 MB/],
    [
      'too many files',
      archive(Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`${index}.png`, '']))),
      /more than 2000 files/,
    ],
    ['half a file', archive().subarray(0, 300), /not a zip file/],
  ])('for %s', async (_, bytes, message) => {
    await expect(unpack(bytes)).rejects.toMatchObject({
      file: folder.path('a.celadon.zip'),
      message: expect.stringMatching(message),
    });
    expect(readdirSync(folder.path())).toEqual(['a.celadon.zip']);
  });
});

it('imports twice over itself, but never over a different file', async () => {
  const files = ['presets/a.preset.json', 'shaders/a.glsl'].map((name) => folder.path(`out/${name}`));
  expect([await unpack(archive()), await unpack(archive())]).toEqual([files, files]);
  folder.write('out/shaders/a.glsl', 'my edit');
  await expect(unpack(archive({ 'textures/new.png': '' }))).rejects.toThrow(
    /different files have these names: shaders\/a.glsl/,
  );
  expect([readFileSync(files[1], 'utf8'), readdirSync(folder.path('out'))]).toEqual([
    'my edit',
    ['presets', 'shaders'],
  ]);
});

it('takes back what it has written when a later file cannot be', async () => {
  mkdirSync(folder.path('out'));
  folder.write('out/shaders', 'a file where a folder should go');
  await expect(unpack(archive())).rejects.toThrow(/not a folder/);
  expect(readdirSync(folder.path('out'))).toEqual(['shaders']);
});

it('reads a damaged archive as it was, or refuses it by name', () => {
  const sound = archive();
  fc.assert(
    fc.property(fc.nat(sound.length - 1), fc.nat(255), (at, byte) => {
      let shader;
      try {
        shader = new Bundle(sound.with(at, byte), 'a.zip').files.get('shaders/a.glsl');
      } catch (error) {
        return void expect(error instanceof FileError && error.file).toBe('a.zip');
      }
      expect(shader).toEqual(strToU8(SOUND['shaders/a.glsl']));
    }),
    { seed: 7, numRuns: 400 },
  );
});
