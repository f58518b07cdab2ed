// The scene that frame times are measured on.
import { join } from 'node:path';
import { TorusKnotGeometry, type BufferGeometry } from 'three';
import { floor, sphere, writeModel, type MeshSpec } from '../support/models';
import { folder } from './files';

export const camera = { position: [0, 6, 7], target: [0, 0.6, 0], fov: 35, orthographic: false };
export const frame = { camera, width: 1280, height: 720, pixelRatio: 1, time: 0 };

export const knot = () => new TorusKnotGeometry(0.55, 0.22, 96, 16);
export const knotOrBall = (index: number) => (index % 2 ? sphere(48, 0.9) : knot());

/** Twelve shapes on a floor that fills the picture. */
export function writeShapes(shapeAt: (index: number) => BufferGeometry, material?: MeshSpec['material']) {
  const shapes = Array.from({ length: 12 }, (_, index): MeshSpec => ({
    geometry: shapeAt(index),
    material,
    position: [(index % 4) * 2.2 - 3.3, 1, Math.floor(index / 4) * 2.2 - 2.2],
  }));
  return writeModel(join(folder, 'scene.glb'), [...shapes, { geometry: floor(30), material }]);
}
