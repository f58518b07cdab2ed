// A set of props in each model format. `times` scales its objects, triangles, materials and maps alike.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { TorusKnotGeometry, type BufferAttribute } from 'three';
import { doubles, FbxFile, layer, polygons } from '../../support/fbx';
import { paintMap } from '../scale/make-scene';

const [OBJECTS, MATERIALS, MAP_SIDE] = [200, 30, 64];
const STUFFS = ['Wood', 'Steel', 'Cloth', 'Stone', 'Leaves', 'Paint'];

export const range = (length: number) => Array.from({ length: Math.ceil(length) }, (_, index) => index);

export function rowsOf({ array, count, itemSize }: Pick<BufferAttribute, 'array' | 'count' | 'itemSize'>) {
  return range(count).map((at) => [...array.subarray(at * itemSize, (at + 1) * itemSize)]);
}

async function propsIn(folder: string, times: number) {
  const materials = [];
  for (const index of range(MATERIALS * times)) {
    const [file, png] = [`map-${index}.png`, await paintMap(index, MAP_SIDE).png().toBuffer()];
    writeFileSync(join(folder, file), png);
    materials.push({ name: `${STUFFS[index % STUFFS.length]}_${index}`, file, png });
  }
  const columns = Math.ceil(Math.sqrt(OBJECTS * times));
  const objects = range(OBJECTS * times).map((index) => {
    const geometry = new TorusKnotGeometry(0.5, 0.15 + (index % 7) / 70, 25, 5);
    geometry.translate((index % columns) * 2, 0, Math.floor(index / columns) * 2);
    const faces = rowsOf({ array: geometry.index!.array, count: geometry.index!.count / 3, itemSize: 3 });
    return { name: `Object_${index}`, ...geometry.attributes, faces, material: index % materials.length } as Prop;
  });
  return { materials, objects };
}

interface Prop extends Record<'position' | 'normal' | 'uv', BufferAttribute> {
  name: string;
  faces: number[][];
  material: number;
}

/** A `.glb` or a `.gltf`. */
export async function writeGltfProps(path: string, times: number) {
  const { materials, objects } = await propsIn(dirname(path), times);
  const document = new Document();
  const [scene, buffer] = [document.createScene(), document.createBuffer()];
  const accessor = (array: any, type: 'SCALAR' | 'VEC2' | 'VEC3') =>
    document.createAccessor('', buffer).setArray(array).setType(type);
  const made = materials.map(({ name, file, png }) =>
    document
      .createMaterial(name)
      .setBaseColorTexture(document.createTexture().setImage(png).setMimeType('image/png').setURI(file)),
  );
  for (const { name, position, normal, uv, faces, material } of objects) {
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessor(position.array, 'VEC3'))
      .setAttribute('NORMAL', accessor(normal.array, 'VEC3'))
      .setAttribute('TEXCOORD_0', accessor(uv.array, 'VEC2'))
      .setIndices(accessor(new Uint16Array(faces.flat()), 'SCALAR'))
      .setMaterial(made[material]);
    scene.addChild(document.createNode(name).setMesh(document.createMesh().addPrimitive(primitive)));
  }
  await new NodeIO().write(path, document);
}

export async function writeObjProps(path: string, times: number) {
  const { materials, objects } = await propsIn(dirname(path), times);
  const library = materials.map(({ name, file }) => `newmtl ${name}\nmap_Kd ${file}\n`);
  writeFileSync(join(dirname(path), 'props.mtl'), library.join(''));
  const lines = (word: string, attribute: BufferAttribute) =>
    rowsOf(attribute).map((row) => `${word} ${row.map((value) => value.toFixed(5)).join(' ')}`);
  const blocks = objects.map(({ name, position, normal, uv, faces, material }) => {
    const corner = (at: number) => `${at - position.count}/${at - position.count}/${at - position.count}`;
    return [
      `o ${name}\nusemtl ${materials[material].name}`,
      ...lines('v', position),
      ...lines('vn', normal),
      ...lines('vt', uv),
      ...faces.map((face) => `f ${face.map(corner).join(' ')}`),
    ].join('\n');
  });
  writeFileSync(path, `mtllib props.mtl\n${blocks.join('\n')}\n`);
}

export async function writeFbxProps(path: string, times: number) {
  const { materials, objects } = await propsIn(dirname(path), times);
  const fbx = new FbxFile('A test', { UnitScaleFactor: 100 });
  const made = materials.map(({ name, file }) => {
    const material = fbx.add('Material', name, '');
    fbx.texture(material, 'DiffuseColor', file);
    return material;
  });
  for (const { name, position, normal, uv, faces, material } of objects) {
    const { model } = fbx.mesh(name, [
      ...polygons([...position.array], faces),
      layer('Normal', 'ByVertice', [doubles('Normals', [...normal.array])]),
      layer('UV', 'ByVertice', [doubles('UV', [...uv.array])]),
    ]);
    fbx.link(made[material], model);
  }
  writeFileSync(path, fbx.binary());
}
