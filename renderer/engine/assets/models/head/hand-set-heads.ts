import { Sphere, Vector3, type Matrix4, type Object3D } from 'three';
import type { HandSetHead } from '#shared/document/hand-set-head';
import { nameInFile } from '../collect-parts';
import { lineOf } from '../node-line';
import { verticesOf, type Part } from '../part';
import { matrixOf } from '../transform';
import { placer } from '../vertex-placer';
import { isBare, toHeadFrom, type Head } from './head';
import type { Heads } from './heads';
import { findLandmarks } from './landmarks';

/** In radii: a mesh further than this from the centre has no part in the face. */
const FACE_REACH = 2;

interface Placed {
  entry: HandSetHead;
  node: Object3D;
  head?: Head;
}

export const localOf = ({ centre, rotation, radius }: HandSetHead): Matrix4 =>
  matrixOf({ position: centre, rotation, scale: radius });

/** A model's heads, with the document's in place of those found. Each goes to every figure that has its node. */
export class HandSetHeads {
  /** The names that the model has no node for. */
  readonly missing: string[] = [];
  private readonly placed: Placed[];
  private readonly known = new Map<Part, Head>();

  constructor(
    readonly entries: HandSetHead[] | undefined,
    private readonly found: Heads,
  ) {
    this.placed = (entries ?? []).flatMap((entry) => {
      const isNamed = (node: Object3D): boolean => nameInFile(node) === entry.follows;
      const nodes = entry.follows
        ? found.nodes.filter((node) => isNamed(node) && !lineOf(node.parent).some(isNamed))
        : [found.main.node];
      if (nodes.length === 0) this.missing.push(entry.follows!);
      return nodes.map((node) => ({ entry, node }));
    });
  }

  of(part: Part): Head {
    if (!this.known.has(part)) {
      const placed = this.placedFor(part);
      this.known.set(part, placed ? (placed.head ??= this.headOf(placed)) : this.found.of(part));
    }
    return this.known.get(part)!;
  }

  /** The entry that decides a part's head. */
  entryFor(part: Part): HandSetHead | undefined {
    return this.placedFor(part)?.entry;
  }

  private placedFor({ mesh, material, features }: Part): Placed | undefined {
    if (features.instanced) return undefined;
    const fitting = this.placed.filter(
      ({ entry, node }) => (entry.materials?.includes(material.name) ?? true) && this.found.isSameFigure(node, mesh),
    );
    return this.found.nearest(fitting, mesh);
  }

  private headOf(placed: Placed): Head {
    const { entry, node } = placed;
    const { found } = this;
    const local = localOf(entry);
    const parts = found.parts.filter((part) => this.placedFor(part) === placed);
    const near = parts.flatMap((part) => {
      const { mesh } = part;
      const matrix = toHeadFrom(mesh, { node, local }, found);
      const distance = mesh.geometry.boundingBox!.clone().applyMatrix4(matrix).distanceToPoint(new Vector3());
      return distance < FACE_REACH ? [{ part, corners: verticesOf(part), place: placer(mesh, matrix) }] : [];
    });
    const bare = near.filter(({ part }) => isBare(part));
    const own = parts.find(({ mesh }) => found.nodeOf(mesh) === node || found.nodeOf(mesh).parent === node);
    const landmarks = findLandmarks(bare, new Sphere(new Vector3(), 1));
    return { node, local, landmarks, part: own ?? found.of(parts[0]).part, isFound: true };
  }
}
