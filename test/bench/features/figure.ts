// A VRM figure. `times` scales its body's triangles, its bones and their clip, and its face's morph targets alike.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, Extension, NodeIO, type Node, type WriterContext } from '@gltf-transform/core';
import { Matrix4, SphereGeometry, Vector3, type BufferAttribute, type BufferGeometry } from 'three';
import sharp from 'sharp';
import { BONES } from '../../support/avatar';
import { turnAbout } from '../../support/models';
import { paintMap } from '../scale/make-scene';
import { range, rowsOf } from './props';

const [TRIANGLES, LOOSE_BONES, MORPHS, KEYS, MASK_SIDE] = [30_000, 80, 20, 60, 512];

export async function writeFigure(path: string, times: number) {
  const document = new Document();
  const [scene, buffer] = [document.createScene(), document.createBuffer()];
  const accessor = (array: any, type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4' | 'MAT4') =>
    document.createAccessor('', buffer).setArray(array).setType(type);

  const loose = range(LOOSE_BONES * times).map((at): (typeof BONES)[0] => [
    `skirt_${at}`,
    at % 4 ? `skirt_${at - 1}` : 'hips',
    [0.2 * Math.sin(at >> 2), 0.9 - 0.1 * (at % 4), 0.2 * Math.cos(at >> 2)],
  ]);
  const [skin, clip] = [document.createSkin(), document.createAnimation('Sway')];
  const bones = new Map<string, { node: Node; place: Vector3 }>();
  const seconds = accessor(
    Float32Array.from(range(KEYS), (key) => key / 30),
    'SCALAR',
  );
  for (const [name, parent, at] of [...BONES, ...loose]) {
    const [place, above] = [new Vector3(...at), bones.get(parent)];
    const offset = place.clone().sub(above?.place ?? new Vector3());
    const node = document.createNode(name).setTranslation(offset.toArray());
    (above?.node ?? scene).addChild(node);
    skin.addJoint(node);
    bones.set(name, { node, place });
    const turns = new Float32Array(range(KEYS).flatMap((key) => turnAbout([0, 0, 1], 3 * Math.sin(key / 5))));
    const sampler = document.createAnimationSampler().setInput(seconds).setOutput(accessor(turns, 'VEC4'));
    const channel = document.createAnimationChannel().setSampler(sampler).setTargetNode(node).setTargetPath('rotation');
    clip.addSampler(sampler).addChannel(channel);
  }
  const inverses = [...bones.values()].flatMap(({ place }) => new Matrix4().setPosition(place).invert().toArray());
  skin.setInverseBindMatrices(accessor(new Float32Array(inverses), 'MAT4'));

  const map = document.createTexture().setMimeType('image/png');
  map.setImage(await paintMap(0, 256).png().toBuffer());
  function addMesh(name: string, { attributes, index }: BufferGeometry, boneAt: (share: number) => number) {
    const { count } = attributes.position;
    const [joints, weights] = [new Uint16Array(4 * count), new Float32Array(4 * count)];
    for (const at of range(count)) [joints[4 * at], weights[4 * at]] = [boneAt(at / count), 1];
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessor(attributes.position.array, 'VEC3'))
      .setAttribute('NORMAL', accessor(attributes.normal.array, 'VEC3'))
      .setAttribute('TEXCOORD_0', accessor(attributes.uv.array, 'VEC2'))
      .setAttribute('JOINTS_0', accessor(joints, 'VEC4'))
      .setAttribute('WEIGHTS_0', accessor(weights, 'VEC4'))
      .setIndices(accessor(index!.array, 'SCALAR'))
      .setMaterial(document.createMaterial(name).setBaseColorTexture(map));
    scene.addChild(document.createNode(name).setSkin(skin).setMesh(document.createMesh(name).addPrimitive(primitive)));
    return primitive;
  }
  const rings = Math.round(Math.sqrt((TRIANGLES * times) / 4));
  const body = new SphereGeometry(1, 2 * rings, rings).scale(0.2, 0.75, 0.15).translate(0, 0.75, 0);
  addMesh('Body', body, (share) => Math.floor(share * bones.size));
  const head = new SphereGeometry(0.11, 48, 24).translate(0, 1.68, 0);
  const face = addMesh('Face', head, () => [...bones.keys()].indexOf('head'));
  for (const index of range(MORPHS * times)) {
    const shifts = rowsOf(head.attributes.position as BufferAttribute).flatMap(([x, , z]) => [
      0,
      z > 0.08 ? 0.01 * Math.sin(index + 40 * x) : 0,
      0,
    ]);
    const target = document.createPrimitiveTarget(`Shape_${index}`);
    face.addTarget(target.setAttribute('POSITION', accessor(new Float32Array(shifts), 'VEC3')));
  }

  class Vrm extends Extension {
    static override EXTENSION_NAME = 'VRMC_vrm';
    override extensionName = Vrm.EXTENSION_NAME;
    read = () => this;
    write({ jsonDoc, nodeIndexMap }: WriterContext) {
      const humanBones = BONES.map(([name]) => [name, { node: nodeIndexMap.get(bones.get(name)!.node) }]);
      const meta = { name: 'Figure', authors: ['Celadon'], licenseUrl: 'https://vrm.dev/licenses/1.0/' };
      const humanoid = { humanBones: Object.fromEntries(humanBones) };
      jsonDoc.json.extensions = { VRMC_vrm: { specVersion: '1.0', meta, humanoid } };
      return this;
    }
  }
  document.createExtension(Vrm);
  writeFileSync(path, await new NodeIO().registerExtensions([Vrm]).writeBinary(document));
}

/** Nine masks with an edge that sweeps across. `times` scales their texels. */
export async function writeMasks(first: string, times: number) {
  const side = Math.round(MASK_SIDE * Math.sqrt(times));
  for (const index of range(9)) {
    const lit = `<circle cx="${-3 + 0.8 * index}" cy="4" r="6" transform="translate(11)" fill="#fff"/>`;
    const svg = `<svg width="${side}" height="${side}" viewBox="0 0 8 8"><rect width="8" height="8"/>${lit}</svg>`;
    await sharp(Buffer.from(svg)).toFile(join(first, `../face-${index}.png`));
  }
}
