import { Document, Logger, NodeIO, type Material, type Node } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { mergeDocuments } from '@gltf-transform/functions';
import draco from 'draco3dgltf';
import { MeshoptDecoder } from 'meshoptimizer';
import type { GlbPlan } from '#shared/bundle/mtoon';
import type { Transform } from '#shared/document/project';
import { toFileError } from '../files/disk';
import { applyInputs, MToonExtension } from './mtoon-material';

/** The result is written plain, so that any engine reads it. */
const COMPRESSION = ['KHR_draco_mesh_compression', 'EXT_meshopt_compression'];

/** The plan's models in one GLB, with their skins, morphs and clips. */
export async function writeGlb(plan: GlbPlan): Promise<Uint8Array<ArrayBuffer>> {
  await MeshoptDecoder.ready;
  const io = new NodeIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ 'draco3d.decoder': await draco.createDecoderModule(), 'meshopt.decoder': MeshoptDecoder });

  const document = new Document();
  const scene = document.createScene();
  const buffer = document.createBuffer();
  const mtoon = document.createExtension(MToonExtension);
  for (const model of plan) {
    try {
      const source = await io.read(model.file);
      for (const extension of source.getRoot().listExtensionsUsed())
        if (COMPRESSION.includes(extension.extensionName)) extension.dispose();
      const copies = mergeDocuments(document, source);
      const root = source.getRoot();
      const nodes = (root.getDefaultScene() ?? root.listScenes()[0])
        .listChildren()
        .map((node) => copies.get(node) as Node);
      for (const other of [...root.listScenes(), ...root.listBuffers()]) copies.get(other)!.dispose();

      const holder = place(document.createNode(), model.transform);
      scene.addChild(holder);
      for (const node of nodes) holder.addChild(node);
      await dress(
        document,
        holder,
        model,
        root.listMaterials().map((material) => copies.get(material) as Material),
        mtoon,
      );
    } catch (error) {
      throw toFileError(error, model.file);
    }
  }

  for (const accessor of document.getRoot().listAccessors()) accessor.setBuffer(buffer);
  if (mtoon.fits.size === 0) mtoon.dispose();
  document.getRoot().setDefaultScene(scene);
  return new Uint8Array(await io.registerExtensions([MToonExtension]).writeBinary(document));
}

async function dress(
  document: Document,
  holder: Node,
  model: GlbPlan[number],
  originals: Material[],
  mtoon: MToonExtension,
): Promise<void> {
  // Named as the studio names them: by number where nameless, and numbered in order of use where names repeat.
  const names = new Map<Material | null, string>();
  const nodes: Node[] = [];
  holder.traverse((node) => void (node.getMesh() && nodes.push(node)));
  for (const material of nodes.flatMap((node) =>
    node
      .getMesh()!
      .listPrimitives()
      .map((primitive) => primitive.getMaterial()),
  )) {
    const stem = material ? material.getName() || `Material ${originals.indexOf(material) + 1}` : 'Default';
    let name = stem;
    for (let number = 2; [...names.values()].includes(name); number++) name = `${stem} (${number})`;
    if (!names.has(material)) names.set(material, name);
  }

  const made: Material[] = [];
  for (const { name, sourceName, inputs, fit } of model.materials) {
    const [original] = [...names].find(([, known]) => known === sourceName) ?? [];
    const material = (original?.clone() ?? document.createMaterial().setMetallicFactor(0)).setName(name);
    await applyInputs(document, material, inputs);
    if (fit) mtoon.fits.set(material, fit);
    made.push(material);
  }

  const meshes = new Set(nodes.map((node) => node.getMesh()!));
  const dressed = new Map<string, ReturnType<Node['getMesh']>>();
  for (const node of nodes) {
    const mesh = node.getMesh()!;
    const object = model.objects.find(({ name }) => name === node.getName());
    const key = JSON.stringify([[...meshes].indexOf(mesh), object?.slots]);
    if (!dressed.has(key) && !object?.isDropped) {
      const copy = mesh.clone();
      for (const primitive of copy.listPrimitives()) {
        const slot = names.get(primitive.getMaterial())!;
        copy
          .removePrimitive(primitive)
          .addPrimitive(primitive.clone().setMaterial(made[object?.slots[slot] ?? model.slots[slot]] ?? null));
      }
      dressed.set(key, copy);
    }
    if (object?.isDropped) dropMesh(node);
    else node.setMesh(dressed.get(key)!);
  }
  for (const replaced of [...meshes, ...originals]) replaced.dispose();
}

/** The node stays, since it may have children or be a joint. */
function dropMesh(node: Node): void {
  node.setMesh(null).setSkin(null).setWeights([]);
  for (const parent of node.listParents()) {
    if ('getTargetPath' in parent && (parent as { getTargetPath(): string }).getTargetPath() === 'weights')
      (parent as unknown as Node).dispose();
  }
}

function place(node: Node, { position, rotation, scale }: Transform): Node {
  const [[sx, cx], [sy, cy], [sz, cz]] = rotation.map((degrees) => [
    Math.sin((degrees * Math.PI) / 360),
    Math.cos((degrees * Math.PI) / 360),
  ]);
  // The product of the turns about X, Y and Z, in that order.
  const turn = [
    sx * cy * cz + cx * sy * sz,
    cx * sy * cz - sx * cy * sz,
    cx * cy * sz + sx * sy * cz,
    cx * cy * cz - sx * sy * sz,
  ];
  return node
    .setTranslation(position)
    .setRotation(turn as [number, number, number, number])
    .setScale([scale, scale, scale]);
}
