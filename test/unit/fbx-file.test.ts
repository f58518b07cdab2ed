import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { Box3, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { FbxFile, polygons } from '../support/fbx';
import { CORPUS, HAS_CORPUS } from '../support/workspace';
import { near, R, S, T, useFbx } from './fbx-fixtures';

const { folder, open } = useFbx();

/** A little of everything. */
function puppet() {
  const file = new FbxFile('Maya');
  const bone = file.model(
    'Bone',
    { [T]: [0, 1, 0], InheritType: 2 },
    file.model('Hips', { [S]: [1, 2, 1] }),
    'LimbNode',
  );
  const { model, geometry } = file.mesh('Bödy {1}; ');
  file.texture(file.material(model, { DiffuseColor: [1, 0.5, 0] }), 'DiffuseColor', 'skin.png');
  file.skin(geometry, [{ bone, points: [0, 1] }]);
  const { layer } = file.take('Wave');
  file.animate(layer, bone, R, 'Z', { 0: 0, 1: 90 }, 0x408, [10, 20]);
  file.animate(layer, file.blendShape(geometry, 20, { 100: [0, 0, 1] }), 'DeformPercent', 'DeformPercent', {
    0: 0,
    1: 100,
  });
  return file;
}

describe('an FBX file', () => {
  const text = puppet().text().toString();
  it.each([
    ['64-bit sizes', puppet().binary(7700)],
    ['text', Buffer.from(text)],
    ['a byte order mark and CRLF', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['CR alone, and spaces', Buffer.from(text.replaceAll('\n', '\r').replaceAll('\t', ' '))],
    ['comments among its numbers', Buffer.from(text.replaceAll(/(a: [-\d]+,)/g, '$1 ; and so on\n'))],
  ])('reads the same with %s', async (_, bytes) => {
    const [plain, other] = [await open(puppet()), await open(bytes)];
    expect(other.meshes.map(({ name }) => name)).toEqual(['Bödy {1}; ']);
    expect(other.pointsOf(other.meshes[0], 0.5)).toEqual(plain.pointsOf(plain.meshes[0], 0.5));
    expect(other.materials).toEqual(plain.materials);
  });

  it('reads any number in text as JavaScript does', async () => {
    const numbers = fc.sample(fc.double({ min: -1e9, max: 1e9, noNaN: true }), { seed: 3, numRuns: 150 });
    numbers.push(
      ...numbers.map((_, index) => Number((Math.sin(index) * 10 ** (index % 9)).toPrecision(1 + (index % 15)))),
    );
    const file = new FbxFile();
    file.mesh('Cloud', polygons(numbers, [Array.from({ length: 100 }, (_, index) => index)]));
    const { position } = (await open(file.text())).meshes[0].geometry.attributes;
    expect([...position.array].map((value) => value + 0)).toEqual(numbers.map((value) => Math.fround(value) + 0));
  });

  it('keeps apart ids that differ only in their last bits', async () => {
    const file = new FbxFile();
    file.nextId = 2n ** 62n;
    for (const name of ['A', 'B']) file.material(file.mesh(name).model, {}, name);
    for (const bytes of [file.text(), file.binary()])
      expect((await open(bytes)).materials.map(({ name }) => name)).toEqual(['A', 'B']);
  });

  it('lists objects in the order that stored names were numbered in', async () => {
    const file = new FbxFile();
    for (const id of [2 ** 40 + 50, 900, 2 ** 40, 100]) {
      file.nextId = id;
      file.mesh(String(id));
    }
    expect((await open(file)).shown.map(Number)).toEqual([100, 900, 2 ** 40 + 50, 2 ** 40]);
  });

  it('reads version 6, with its shapes, textures and takes', async () => {
    const { tip, materials, clips } = await open(
      Buffer.from(`FBXHeaderExtension: { FBXVersion: 6100 }
        Objects: {
          Model: "Model::Old", "Mesh" {
            Properties60: {
              Property: "Lcl Translation", "Lcl Translation", "A",0,2,0
              Property: "Out", "Number", "A",50
            }
            Vertices: 1,0,0,0,1,0
              ,0,0,0
            PolygonVertexIndex: 0,1,-3
            LayerElementTexture: 0 { TextureId: 0 }
            Shape: "Out" { Indexes: 0 Vertices: 0,0,2 }
          }
          Material: "Material::Paint", "" { }
          Texture: "Texture::Wood", "TextureVideoClip" { FileName: "wood.png" }
        }
        Connections: {
          Connect: "OO", "Model::Old", "Model::Scene"
          Connect: "OO", "Material::Paint", "Model::Old"
          Connect: "OO", "Texture::Wood", "Model::Old"
        }
        Takes: { Take: "Slide" { Model: "Model::Old" { Channel: "Transform" { Channel: "T" {
          Channel: "X" { Key: 0,0,U,s,0,0,n,92372316000,32,L }
          Channel: "Y" { Default: 5 }
        } } } } }`),
    );
    expect([tip(), tip(0.5)]).toEqual([near([1, 2, 1]), near([6, 5, 1])]);
    expect([clips[0].name, materials[0].maps.albedoMap?.image]).toEqual(['Slide', folder.path('wood.png')]);
  });
});

describe('a damaged FBX file', () => {
  const SEEDED = { seed: 15, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
  const CLEAR =
    /^(the file is incomplete or damaged \(|not an FBX file|it is older than|the file is in the UTF-16|the file holds no triangles)/;
  const files = [puppet().text(), puppet().binary(), puppet().binary(7500)];
  const anyFile = fc.constantFrom(...files);

  it('is refused wherever it is cut', async () => {
    const cut = fc.asyncProperty(anyFile, fc.nat(), async (bytes, at) => {
      const footer = bytes === files[0] ? 2 : 205;
      await expect(open(bytes.subarray(0, at % (bytes.length - footer)))).rejects.toThrow(CLEAR);
    });
    await fc.assert(cut, SEEDED);
  });

  it('opens, or is refused clearly, whichever bytes change', async () => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 0x7f, 0xff, ...Buffer.from('-9e{}",*')));
    const changes = fc.array(fc.tuple(fc.noBias(fc.nat()), byte), { minLength: 1, maxLength: 4 });
    const changed = fc.asyncProperty(anyFile, changes, async (bytes, edits) => {
      const copy = Buffer.from(bytes);
      for (const [at, value] of edits) copy[at % copy.length] = value;
      await open(copy).catch((error) => expect(error.message).toMatch(CLEAR));
    });
    await fc.assert(changed, SEEDED);
  });

  it('is not believed about the size of an array', async () => {
    const bytes = puppet().binary();
    bytes.writeUInt32LE(2 ** 32 - 1, bytes.indexOf('Verticesd') + 'Verticesd'.length);
    await expect(open(bytes)).rejects.toThrow(/the array before byte \d+ is broken/);
    const boastful = puppet().text().toString().replace('Vertices: *12', 'Vertices: *99999999999');
    expect((await open(Buffer.from(boastful))).meshes[0].geometry.attributes.position.count).toBe(4);
  });

  it('names a loop of parents, a face without its vertex, and a line that is not FBX', async () => {
    const [loop, lacking] = [new FbxFile(), new FbxFile()];
    const first = loop.model('A');
    loop.link(first, loop.model('B', {}, first));
    lacking.mesh('Torn', polygons([0, 0, 0], [[0, 1, 2]]));
    await expect(open(loop)).rejects.toThrow('its own ancestor');
    await expect(open(lacking)).rejects.toThrow('a face of "Torn" uses a vertex that it lacks');
    await expect(open(Buffer.from('; FBX\nObjects: {\n  :\n}'))).rejects.toThrow('line 3 is not FBX');
  });
});

describe.skipIf(!HAS_CORPUS)('a real export (needs ../shared/corpus)', () => {
  const read = (name: string) => readFileSync(join(CORPUS, 'models/fbx/ufbx', name));
  const names = HAS_CORPUS ? readdirSync(join(CORPUS, 'models/fbx/ufbx')) : [];

  it.each(names.filter((name) => name.endsWith('.obj')))('has the shape of %s', async (obj) => {
    const fbx = names.find((name) => name.startsWith(`${obj.slice(0, -4)}_`))!;
    const { meshes, pointsOf } = await open(read(fbx));
    const ours = meshes.flatMap((mesh) => pointsOf(mesh));
    const truth = [...String(read(obj)).matchAll(/^v (.*)/gm)].map(
      ([, line]) => new Vector3(...line.trim().split(/\s+/).map(Number)),
    );
    const gap = (from: Vector3[], to: Vector3[]) =>
      Math.max(...from.map((one) => Math.min(...to.map((other) => one.distanceTo(other)))));
    const size = new Box3().setFromPoints(truth).getSize(new Vector3()).length();
    expect(Math.max(gap(ours, truth), gap(truth, ours)) / size).toBeLessThan(1e-4);
  });

  it('shows one level of each group, and nothing that is hidden', async () => {
    expect((await open(read('maya_lod_group_7500_binary.fbx'))).shown).toEqual(['pPlatonic1', 'pSphere1']);
    expect((await open(read('maya_cube_hidden_7500_binary.fbx'))).shown).toEqual([]);
  });
});
