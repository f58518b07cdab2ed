import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshGPUInstancing } from '@gltf-transform/extensions';
import { BoxGeometry, BufferAttribute, Matrix3, Matrix4, Vector3, type Mesh } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { describe, expect, it } from 'vitest';
import { quad, writeModel } from '../support/models';
import { distance, solidPng } from '../support/pixels';
import { useScenes } from '../support/scenes';
import { CORPUS, HAS_CORPUS } from '../support/workspace';

const scene = useScenes();

async function describeModel(path: string) {
  expect(await scene.studio.open(path)).toBe(true);
  const json = await scene.studio.run(({ engine, document }) => {
    const { id } = document.project.models[0];
    const both = { summary: engine.status.models.get(id), ...engine.engine.scene.modelData(id) };
    return JSON.stringify(both, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value as never) : value));
  });
  return JSON.parse(json);
}

const matrixOf = (numbers: number[]) => new Matrix4().fromArray(numbers);
const rounded = (numbers: number[]) => numbers.map((number) => Math.round(number * 1000) / 1000 + 0).join(' ');

/** Where a game would put a vertex, from the plain data alone. */
function placed({ nodes }: any, { positions, morphs, skin, transform }: any, vertex: number) {
  const toModel = (node?: number): Matrix4 =>
    node === undefined ? new Matrix4() : toModel(nodes[node].parent).multiply(matrixOf(nodes[node].transform));
  const point = new Vector3().fromArray(positions, vertex * 3);
  for (const morph of morphs) point.addScaledVector(new Vector3().fromArray(morph.positions, vertex * 3), morph.weight);
  if (!skin) return point.applyMatrix4(matrixOf(transform));
  return [0, 1, 2, 3].reduce((sum, slot) => {
    const { node, inverseBind } = skin.joints[skin.indices[vertex * 4 + slot]];
    const moved = point.clone().applyMatrix4(toModel(node).multiply(matrixOf(inverseBind)));
    return sum.addScaledVector(moved, skin.weights[vertex * 4 + slot]);
  }, new Vector3());
}

/** Every corner's place, UV and more, in an order that no format decides. */
const cornersOf = (model: any, more: (mesh: any, vertex: number) => number[] = () => []) =>
  model.meshes
    .flatMap((mesh: any) =>
      mesh.indices.map((vertex: number) =>
        rounded([
          ...placed(model, mesh, vertex),
          ...mesh.uvs[0].slice(vertex * 2, vertex * 2 + 2),
          ...more(mesh, vertex),
        ]),
      ),
    )
    .sort();

it('describes one model alike from glTF and OBJ', async () => {
  const box = new BoxGeometry(1, 2, 3);
  const { position, normal, uv } = box.attributes;
  const vertices = Array.from({ length: position.count }, (_, at) => [
    `v ${position.getX(at) + 4} ${position.getY(at)} ${position.getZ(at)}`,
    `vn ${normal.getX(at)} ${normal.getY(at)} ${normal.getZ(at)}`,
    `vt ${uv.getX(at)} ${1 - uv.getY(at)}`,
  ]);
  const faces = Array.from({ length: 12 }, (_, face) =>
    [
      'f',
      ...[0, 1, 2].map((corner) =>
        Array(3)
          .fill(box.index!.getX(face * 3 + corner) + 1)
          .join('/'),
      ),
    ].join(' '),
  );
  const obj = await describeModel(
    scene.write('a.obj', ['o Crate', ...vertices.flat(), 'usemtl Oak', ...faces].join('\n')),
  );
  const gltf = await describeModel(
    await writeModel(scene.path('a.glb'), [
      { name: 'Crate', geometry: box, position: [4, 0, 0], material: { name: 'Oak' } },
    ]),
  );

  const normals = (mesh: any, vertex: number) =>
    [mesh.normals, mesh.hullNormals].flatMap((values) => values.slice(vertex * 3, vertex * 3 + 3));
  expect(cornersOf(obj, normals)).toEqual(cornersOf(gltf, normals));
  for (const { summary, meshes } of [obj, gltf]) {
    expect(summary).toMatchObject({
      objects: [{ name: 'Crate', center: [4, 0, 0], materials: ['Oak'] }],
      triangles: 12,
    });
    expect(meshes).toMatchObject([{ object: 'Crate', material: 'Oak', morphs: [] }]);
    // Along the diagonal, and (1 / cos)^0.75 long.
    expect(distance(meshes[0].hullNormals.map(Math.abs), Array(72).fill(3 ** (0.375 - 0.5)))).toBeLessThan(1e-6);
  }
});

it('gives each material of an object only its own vertices', async () => {
  const text = 'o Pair\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 5\nusemtl A\nf 1 2 3\nusemtl B\nf 2 3 4\n';
  const { summary, meshes } = await describeModel(scene.write('a.obj', text));
  expect(summary.objects[0].parts).toEqual([{ material: 'A' }, { material: 'B' }]);
  expect(meshes[1]).toMatchObject({ indices: [0, 1, 2], positions: [1, 0, 0, 0, 1, 0, 0, 0, 5], uvs: [] });
});

it('carries skins, morphs, colours and UV sets, at rest', async () => {
  const geometry = quad()
    .setAttribute('uv1', new BufferAttribute(new Float32Array(8).fill(0.25), 2))
    .setAttribute('color', new BufferAttribute(new Float32Array(12).fill(0.5), 3));
  const path = await writeModel(scene.path('a.glb'), [
    { geometry, position: [0, 0, 2], bone: { degrees: 90, moves: (_, y) => y > 0 }, morph: () => [1, 0, 0] },
  ]);
  const model = await describeModel(path);
  const [mesh] = model.meshes;
  // All move right by 1, and the top two then turn a quarter about Z.
  expect([0, 1, 2, 3].map((vertex) => rounded([...placed(model, mesh, vertex)]))).toEqual([
    '-1 0 2',
    '-1 2 2',
    '0 -1 2',
    '2 -1 2',
  ]);
  expect([mesh.uvs[1], mesh.colors.slice(0, 4)]).toEqual([Array(8).fill(0.25), [0.5, 0.5, 0.5, 1]]);

  await scene.change({ models: { 0: { position: [9, 9, 9], objects: [] } } });
  await scene.picture(16);
  const transform = await scene.studio.run(
    ({ engine, document }) => engine.engine.scene.modelData(document.project.models[0].id).meshes[0].transform,
  );
  expect(transform).toEqual(mesh.transform);
});

it('says where in a glTF file each object and material is, however they are named or shared', async () => {
  const document = new Document();
  const buffer = document.createBuffer();
  const points = (...numbers: number[]) =>
    document.createAccessor().setBuffer(buffer).setType('VEC3').setArray(new Float32Array(numbers));
  const triangle = points(0, 0, 0, 1, 0, 0, 0, 1, 0);
  const [second, first, nameless] = ['Oak', 'Oak', ''].map((name) => document.createMaterial(name));
  const meshOf = (...materials: any[]) =>
    materials.reduce(
      (mesh, material) =>
        mesh.addPrimitive(document.createPrimitive().setAttribute('POSITION', triangle).setMaterial(material)),
      document.createMesh('Shape'),
    );
  const shared = meshOf(first, second);
  const copies = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  const nodes = [
    document.createNode('Crate').setMesh(shared),
    document.createNode('Crate').setMesh(shared),
    document.createNode('Trees').setMesh(meshOf(nameless, null)),
  ];
  nodes[2].setExtension('EXT_mesh_gpu_instancing', copies.setAttribute('SCALE', points(1, 1, 1, -2, 2, 2)));
  document.createScene().addChild(nodes[1]).addChild(nodes[0]).addChild(nodes[2]);
  document
    .createTexture('Matcap')
    .setImage(solidPng([1, 2, 3]))
    .setMimeType('image/png');
  await new NodeIO().registerExtensions([EXTMeshGPUInstancing]).write(scene.path('a.glb'), document);

  const { summary, meshes } = await describeModel(scene.path('a.glb'));
  const addresses = ({ name, parts }: any) => [
    name,
    ...parts.map(({ material, source }: any) => `${source.node}.${source.primitive} ${material}`),
  ];
  expect(summary.objects.slice(0, 2).map(addresses)).toEqual([
    ['Crate', '1.0 Oak', '1.1 Oak (2)'],
    ['Crate (2)', '0.0 Oak', '0.1 Oak (2)'],
  ]);
  expect(summary.materials.map(({ name, index }: any) => [name, index])).toEqual([
    ['Oak', 1],
    ['Oak (2)', 0],
    ['Material 3', 2],
    ['Default', undefined],
  ]);
  expect(summary.images).toEqual(['Matcap']);
  const scales = meshes
    .filter(({ source }: any) => source.node === 2 && source.primitive === 0)
    .flatMap(({ transform, instances }: any) =>
      instances.map((one: number[]) => matrixOf(transform).multiply(matrixOf(one)).elements[0]),
    );
  expect(scales).toEqual([1, -2]);
});

describe.skipIf(!HAS_CORPUS)('the corpus (needs ../shared/corpus)', () => {
  const inCorpus = (name: string) => describeModel(join(CORPUS, 'models/fbx/ufbx', name));

  it("describes Blender's FBX and OBJ exports of one model alike, and a glTF of it", async () => {
    const fbx = await inCorpus('blender_331_static_blend_shape_7400_binary.fbx');
    const obj = await inCorpus('blender_331_static_blend_shape.obj');
    const objText = readFileSync(join(CORPUS, 'models/fbx/ufbx/blender_331_static_blend_shape.obj'), 'utf8');
    const { geometry } = new OBJLoader().parse(objText).children[0] as Mesh;
    geometry.attributes.uv.applyMatrix3(new Matrix3(1, 0, 0, 0, -1, 1, 0, 0, 1));
    const gltf = await describeModel(await writeModel(scene.path('a.glb'), [{ name: 'Cube', geometry }]));

    // The OBJ has the shape keys applied, at the weights that the FBX stores.
    for (const model of [fbx, gltf]) {
      expect(model.summary).toMatchObject({ objects: [{ name: 'Cube' }], triangles: 12 });
      expect(new Set(cornersOf(model))).toEqual(new Set(cornersOf(obj)));
    }
  });
});
