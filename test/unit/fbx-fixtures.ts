import { AnimationMixer, LoopOnce, Triangle, Vector3, type Mesh } from 'three';
import { expect } from 'vitest';
import { fbxReferences } from '../../electron/files/references/fbx';
import { importFbx } from '../../renderer/engine/assets/models/import-fbx';
import { ImportContext } from '../../renderer/engine/assets/models/import-context';
import { vertexPlacer } from '../../renderer/engine/assets/models/vertex-placer';
import { FbxFile, polygons } from '../support/fbx';
import { useFolder } from '../support/workspace';

export const [T, R, S] = ['Lcl Translation', 'Lcl Rotation', 'Lcl Scaling'];
/** Its first corner is at (1, 0, 0). */
export const POINTER = polygons([1, 0, 0, 0, 1, 0, 0, 0, 0], [[0, 1, 2]]);
export const near = (numbers: number[]) => numbers.map((number) => expect.closeTo(number, 3));

/** Gives each test an empty folder, and a way to import a file as if it lay there. */
export function useFbx() {
  const folder = useFolder();
  return { folder, open: (file: FbxFile | Buffer) => open(file, folder.path('a.fbx')) };
}

async function open(file: FbxFile | Buffer, path: string) {
  const bytes = file instanceof FbxFile ? file.binary() : file;
  const context = new ImportContext(path, new Uint8Array(bytes).buffer, fbxReferences(bytes, path), new Map(), null!);
  const imported = await importFbx(context);
  const { root, clips } = imported;
  const meshes = root.getObjectsByProperty('isMesh', true) as Mesh[];
  const mixer = new AnimationMixer(root);
  function pointsOf(mesh: Mesh, time?: number, clip = clips[0]) {
    mixer.stopAllAction();
    if (time !== undefined)
      Object.assign(mixer.clipAction(clip).setLoop(LoopOnce, 1).play(), { time, clampWhenFinished: true });
    mixer.update(0);
    root.updateMatrixWorld(true);
    const place = vertexPlacer(mesh);
    return Array.from({ length: mesh.geometry.attributes.position.count }, (_, vertex) => place(vertex, new Vector3()));
  }
  return {
    ...imported,
    meshes,
    pointsOf,
    tip: (time?: number, clip?: (typeof clips)[0]) => pointsOf(meshes[0], time, clip)[0].toArray(),
    shown: meshes
      .filter((mesh) => [mesh, ...ancestorsOf(mesh)].every(({ visible }) => visible))
      .map(({ name }) => name),
    materials: meshes.flatMap(({ material }) => [material].flat().map(imported.describe)),
    problems: context.problems.map(({ severity, message }) => `${severity}: ${message}`),
  };
}

const ancestorsOf = ({ parent }: any): any[] => (parent ? [parent, ...ancestorsOf(parent)] : []);

export function trianglesOf({ geometry: { index, attributes } }: Mesh) {
  return Array.from({ length: index!.count / 3 }, (_, at) =>
    new Triangle().setFromAttributeAndIndices(
      attributes.position,
      index!.getX(3 * at),
      index!.getX(3 * at + 1),
      index!.getX(3 * at + 2),
    ),
  );
}
