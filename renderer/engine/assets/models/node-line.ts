import type { Object3D } from 'three';

/** A node, then its parent, and so on. */
export function lineOf(node: Object3D | null): Object3D[] {
  return node ? [node, ...lineOf(node.parent)] : [];
}
