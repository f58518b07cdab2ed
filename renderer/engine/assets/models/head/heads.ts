import {
  Bone,
  InstancedMesh,
  Mesh,
  Skeleton,
  SkinnedMesh,
  Vector3,
  type Box3,
  type Matrix4,
  type Object3D,
} from 'three';
import { ownerOf } from '../collect-parts';
import type { Imported } from '../imported';
import { lineOf } from '../node-line';
import { verticesOf, type Part } from '../part';
import type { RestPose } from '../model-data';
import { placer } from '../vertex-placer';
import { weightsOn } from './carried';
import { headOfParts, headOnBone, toHeadFrom, type Figures, type Head } from './head';
import { findHeadBones, leftwardsIn, type HeadBone } from './head-bones';
import { isFaceName } from './head-names';

/** In radii: how far from its centre a vertex is on a head that no bone carries. */
const NEAR_HEAD = 1.6;

/** A head that the model names, which is measured only when it is needed. */
interface Named {
  /** Its bone, or a mesh of its face. */
  node: Object3D;
  head(): Head;
}

/** The heads in a model, or in a game's whole scene, and which of them each part belongs to. */
export class Heads implements Figures {
  private readonly rigs = new Map<Skeleton | Object3D | null, Set<Object3D>>();
  private readonly bones: Map<Object3D, HeadBone>;
  private readonly named: Named[];
  private readonly known = new Map<Mesh, Head>();

  /** The model must be at rest. */
  constructor(
    readonly parts: Part[],
    private readonly imported: Imported,
    private readonly rest: RestPose,
  ) {
    const rigs = [...new Set(parts.map(({ mesh }) => this.carriersOf(mesh)))];
    const bones = findHeadBones(rigs, imported.humanoid).filter(({ bone }) => rigs.some((rig) => rig.has(bone)));
    this.bones = new Map(bones.map((found) => [found.bone, found]));
    const onBones = bones.map(({ bone }): Named => {
      const own = (): Part[] => parts.filter(({ mesh }) => this.carriersOf(mesh).has(bone));
      return {
        node: bone,
        head: once(() => headOnBone(bone, own(), this) ?? headOfParts(own(), this, false)),
      };
    });
    this.named = [...onBones, ...this.findFaces(onBones)];
  }

  of(part: Part): Head {
    const { mesh } = part;
    if (!this.known.has(mesh)) {
      const own = (): Part[] =>
        this.parts.filter((other) =>
          mesh instanceof InstancedMesh ? other.mesh === mesh : ownerOf(other.mesh) === ownerOf(mesh),
        );
      this.known.set(mesh, this.namedFor(mesh)?.head() ?? headOfParts(own(), this, false));
    }
    return this.known.get(mesh)!;
  }

  /** The first that the model names, or else that of its largest part. */
  get main(): Head {
    return this.named[0]?.head() ?? this.of(this.parts.reduce((a, b) => (b.triangles > a.triangles ? b : a)));
  }

  get isAnyNamed(): boolean {
    return this.named.length > 0;
  }

  /** How many of the parts' corners, from 0 to 1, lie on a head that the model names. Hair counts. */
  shareOn(parts: Part[]): number {
    let [on, all] = [0, 0];
    for (const part of parts) {
      const corners = verticesOf(part);
      const named = this.namedFor(part.mesh);
      all += corners.length;
      if (named) on += corners.filter(this.testFor(part.mesh, named)).length;
    }
    return on / (all || 1);
  }

  /** Every bone, mesh and group, parents first. */
  get nodes(): Object3D[] {
    if (!this.imported.isLive) return [...this.rest.keys()];
    const meshes = this.parts.map(({ mesh }) => [...lineOf(this.nodeOf(mesh)), ...this.carriersOf(mesh)]);
    return [...new Set(meshes.flat())];
  }

  /** The nearest in the tree of nodes, and of those the nearest in space. A game's scene is no family. */
  nearest<Choice extends { node: Object3D }>(choices: Choice[], to: Object3D): Choice | undefined {
    if (choices.length === 0) return undefined;
    const [family, place] = [new Set(this.familyOf(to)), this.placeOf(to)];
    const [best] = choices
      .map((choice) => ({
        choice,
        shared: this.familyOf(choice.node).filter((node) => family.has(node)).length,
        distance: this.placeOf(choice.node).distanceTo(place),
      }))
      .sort((a, b) => b.shared - a.shared || a.distance - b.distance);
    return best.shared > (this.imported.isLive ? 1 : 0) ? best.choice : undefined;
  }

  isSameFigure(node: Object3D, mesh: Mesh): boolean {
    return this.nearest(this.named, node) === this.namedFor(mesh);
  }

  nodeOf(mesh: Mesh): Object3D {
    return this.imported.originalOf?.(mesh) ?? mesh;
  }

  restOf(node: Object3D): Matrix4 {
    return this.bones.get(node)?.toWorld ?? this.rest.get(node)?.toModel ?? node.matrixWorld;
  }

  leftwardsIn(mesh: Mesh): Vector3 | undefined {
    const sides = [...this.bones.values()].find(({ bone }) => this.carriersOf(mesh).has(bone))?.sides;
    if (sides) return leftwardsIn(mesh, this.restOf(mesh), sides);
    return this.imported.facesBackwards ? new Vector3(-1, 0, 0) : undefined;
  }

  private testFor(mesh: Mesh, { node, head }: Named): (vertex: number) => boolean {
    if (this.bones.has(node)) {
      const isBelow = (other: Object3D): boolean => lineOf(other).includes(node);
      const weights = mesh instanceof SkinnedMesh && weightsOn(mesh, isBelow);
      const isCarried = isBelow(this.nodeOf(mesh));
      return (vertex) => (weights ? weights[vertex] >= 0.5 : isCarried);
    }
    const [place, point] = [placer(mesh, toHeadFrom(mesh, head(), this)), new Vector3()];
    return (vertex) => place(vertex, point).length() < NEAR_HEAD;
  }

  /** The nodes that move a mesh. */
  private carriersOf(mesh: Mesh): Set<Object3D> {
    const key = mesh instanceof SkinnedMesh ? mesh.skeleton : this.aboveOf(mesh);
    if (!this.rigs.has(key))
      this.rigs.set(key, new Set(key instanceof Skeleton ? key.bones.flatMap(lineOf) : lineOf(key)));
    return this.rigs.get(key)!;
  }

  /** The group around a glTF node's several meshes is the object itself, and no bone. */
  private aboveOf(mesh: Mesh): Object3D | null {
    const node = this.nodeOf(mesh);
    const owner = ownerOf(node);
    return (owner instanceof Bone ? node : owner).parent;
  }

  /** Parts called a head or a face that are in no skeleton with one. Those that touch are one head. */
  private findFaces(onBones: Named[]): Named[] {
    const rigged = new Set(
      onBones.flatMap(({ node: bone }) => lineOf(bone).filter((node, at) => at === 0 || node instanceof Bone)),
    );
    const groups: { parent: Object3D | null; box: Box3; parts: Part[] }[] = [];
    for (const part of this.parts) {
      const { mesh, objectName, material } = part;
      if (!isFaceName(objectName) && !isFaceName(material.name)) continue;
      if (part.isHiddenInFile || part.features.instanced || [...this.carriersOf(mesh)].some((node) => rigged.has(node)))
        continue;
      const parent = this.aboveOf(mesh);
      const box = mesh.geometry.boundingBox!.clone().applyMatrix4(this.restOf(mesh));
      const group = groups.find((other) => other.parent === parent && other.box.intersectsBox(box));
      if (group) group.parts.push(part);
      else groups.push({ parent, box, parts: [part] });
    }
    return groups.map(({ parts }) => ({
      node: parts[0].mesh,
      head: once(() => headOfParts(parts, this, true)),
    }));
  }

  private namedFor(mesh: Mesh): Named | undefined {
    return mesh instanceof InstancedMesh ? undefined : this.nearest(this.named, mesh);
  }

  private placeOf(node: Object3D): Vector3 {
    const middle = node instanceof Mesh ? node.geometry.boundingBox?.getCenter(new Vector3()) : undefined;
    return (middle ?? new Vector3()).applyMatrix4(this.restOf(node));
  }

  /** A skinned mesh belongs where its skeleton is. */
  private familyOf(node: Object3D): Object3D[] {
    return lineOf(
      node instanceof SkinnedMesh ? node.skeleton.bones[0] : node instanceof Mesh ? this.nodeOf(node) : node,
    );
  }
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}
