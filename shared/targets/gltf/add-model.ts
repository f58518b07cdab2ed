import type { Mesh, Node, Primitive, Skin, mat4, vec3, vec4 } from '@gltf-transform/core';
import { IDENTITY, type Matrix, type MeshData, type SkinData } from '../../model/mesh-data';
import type { GatheredModel, ModelSource } from '../gathered';
import type { GlbWriter } from './writer';

/** What differs between the kinds of GLB. */
export interface Outfit {
  /** `scale` is the length of the mesh's axes in the model's space, at rest. */
  primitiveOf(mesh: MeshData, material: string, scale: vec3): Primitive;
  /** Whether `scale` counts, so that meshes of one shape and several sizes cannot be shared. */
  readsScale(material: string): boolean;
}

/** Where one of the source's nodes has gone. There are several where objects that were moved apart depend on it. */
export interface Copies {
  nodes: Map<number, Node[]>;
  /** Those that show its mesh, and so take its morph weights. */
  wearers: Map<number, Node[]>;
  /** Those that show each of the source's meshes. */
  ofMeshes: Map<MeshData, Node[]>;
}

interface Piece {
  mesh: MeshData;
  material: string;
}

/** Builds a model's shown objects under a new node, in the model's space, with the nodes' names from its file. */
export function addModel(
  writer: GlbWriter,
  source: ModelSource,
  { parts, offsets }: Pick<GatheredModel, 'parts' | 'offsets'>,
  outfit: Outfit,
): { root: Node; copies: Copies } {
  const root = writer.document.createNode();
  const offsetOf = new Map(offsets);
  const pieces = parts
    .map(({ mesh, material }) => ({ mesh: source.meshes[mesh], material }))
    .filter(({ mesh }) => mesh.indices.length >= 3 && mesh.instances?.length !== 0);
  const groups = Map.groupBy(pieces, ({ mesh }) => (offsetOf.has(mesh.object) ? mesh.object : undefined));

  const builder = new ModelBuilder(writer, source, outfit, pieces);
  builder.addBranch(root, groups.get(undefined) ?? [], builder.bareNodes);
  // An offset comes after animation and skinning, so a moved object takes its own copy of what moves it.
  for (const [object, moved] of groups) {
    if (object === undefined) continue;
    const holder = writer.document.createNode(`${object} offset`).setMatrix(offsetOf.get(object) as mat4);
    root.addChild(holder);
    builder.addBranch(holder, moved, []);
  }
  return { root, copies: builder.copies };
}

class ModelBuilder {
  readonly copies: Copies = { nodes: new Map(), wearers: new Map(), ofMeshes: new Map() };
  private readonly meshes = new Map<string, Mesh>();
  private readonly shapes = new Map<Float32Array, number>();
  private readonly byFileNode: Map<number | undefined, MeshData[]>;
  /** The nodes and joints of the objects that are not shown, unless a shown one has them too. */
  private readonly withheld: Set<number>;

  constructor(
    private readonly writer: GlbWriter,
    private readonly source: ModelSource,
    private readonly outfit: Outfit,
    shown: Piece[],
  ) {
    this.byFileNode = Map.groupBy(source.meshes, (mesh) => mesh.source?.node);
    const nodesOf = (mesh: MeshData): number[] => [mesh.node, this.hostOf(mesh), ...jointsOf(mesh)];
    const used = new Set(shown.flatMap(({ mesh }) => nodesOf(mesh)));
    this.withheld = new Set(source.meshes.flatMap(nodesOf).filter((node) => !used.has(node)));
  }

  /** Sockets and end bones, which a game may want although nothing shown depends on them. */
  get bareNodes(): number[] {
    const { nodes, meshes } = this.source;
    const [aboveMeshes, belowWithheld] = [new Set(meshes.map(({ node }) => node)), new Set(this.withheld)];
    for (const node of aboveMeshes) aboveMeshes.add(nodes[node].parent ?? node);
    for (const [node, { parent }] of nodes.entries()) if (belowWithheld.has(parent ?? -1)) belowWithheld.add(node);
    return [...nodes.keys()].filter((node) => !aboveMeshes.has(node) && !belowWithheld.has(node));
  }

  addBranch(top: Node, pieces: Piece[], alsoWanted: number[]): void {
    const hosts = Map.groupBy(pieces, ({ mesh }) => this.hostOf(mesh));
    const joints = pieces.flatMap(({ mesh }) => jointsOf(mesh));
    const nodes = this.copyNodes(top, [...hosts.keys(), ...joints, ...alsoWanted]);
    const skins = new Map<string, Skin>();
    for (const [host, worn] of hosts) {
      const [{ mesh }] = worn;
      const node = nodes.get(host)!;
      const wearers = mesh.instances?.map((matrix) => this.childOf(node, matrix)) ?? [node];
      const skin = mesh.skin?.joints.length ? mesh.skin : undefined;
      for (const wearer of wearers) {
        const first = skin?.joints[skin.indices[0]];
        const scale = first
          ? axisLengths(nodes.get(first.node)!.getWorldMatrix(), first.inverseBind)
          : axisLengths(wearer.getWorldMatrix(), IDENTITY);
        wearer.setMesh(this.meshOf(worn, scale));
        if (!skin) continue;
        const key = JSON.stringify(skin.joints);
        wearer.setSkin(skins.get(key) ?? skins.set(key, this.skinOf(skin, nodes)).get(key)!);
      }
      append(this.copies.wearers, mesh.node, wearers);
      for (const piece of worn) this.copies.ofMeshes.set(piece.mesh, wearers);
    }
  }

  /** The loader gives each primitive of a glTF node a child of its own. They go back together. */
  private hostOf({ node, source, instances }: MeshData): number {
    const isOneOfSeveral =
      source && !instances && this.byFileNode.get(source.node)!.some((other) => other.node !== node);
    return isOneOfSeveral ? this.source.nodes[node].parent! : node;
  }

  private copyNodes(top: Node, leaves: number[]): Map<number, Node> {
    const wanted = new Set(leaves);
    for (const node of wanted) wanted.add(this.source.nodes[node].parent ?? node);
    const made = new Map<number, Node>();
    for (const index of [...wanted].sort((a, b) => a - b)) {
      const { name, parent, translation, rotation, scale } = this.source.nodes[index];
      const length = Math.hypot(...rotation) || 1;
      const node = this.writer.document
        .createNode(this.withheld.has(index) ? '' : name)
        .setTranslation(translation as vec3)
        .setRotation(rotation.map((part) => part / length) as vec4)
        .setScale(scale as vec3);
      (made.get(parent ?? -1) ?? top).addChild(node);
      made.set(index, node);
      append(this.copies.nodes, index, [node]);
    }
    return made;
  }

  private childOf(parent: Node, matrix: Matrix = IDENTITY): Node {
    const child = this.writer.document.createNode(parent.getName()).setMatrix(matrix as mat4);
    parent.addChild(child);
    return child;
  }

  private meshOf(pieces: Piece[], scale: vec3): Mesh {
    const { outfit, shapes } = this;
    const [{ mesh: first }] = pieces;
    const weights = first.morphs.map(({ weight }) => weight);
    const parts = pieces.map(({ mesh, material }) => {
      if (!shapes.has(mesh.positions)) shapes.set(mesh.positions, shapes.size);
      const size = outfit.readsScale(material) && scale.map((length) => length.toPrecision(5));
      return [shapes.get(mesh.positions), material, Boolean(mesh.skin), size];
    });
    const key = JSON.stringify([parts, weights]);
    if (!this.meshes.has(key)) {
      const made = this.writer.document.createMesh(first.object).setWeights(weights);
      for (const { mesh, material } of pieces) {
        const primitive = outfit.primitiveOf(mesh, material, scale);
        primitive.listTargets().forEach((target, index) => target.setName(first.morphs[index].name));
        made.addPrimitive(primitive);
      }
      this.meshes.set(key, made);
    }
    return this.meshes.get(key)!;
  }

  private skinOf({ joints }: SkinData, nodes: Map<number, Node>): Skin {
    const inverses = Float32Array.from(joints.flatMap(({ inverseBind }) => affine(inverseBind)));
    const skin = this.writer.document.createSkin().setInverseBindMatrices(this.writer.accessorOf(inverses, 16));
    const used = new Set<number>();
    for (const { node } of joints) {
      // A skin may list a node only once.
      skin.addJoint(used.has(node) ? this.childOf(nodes.get(node)!) : nodes.get(node)!);
      used.add(node);
    }
    return skin;
  }
}

function jointsOf({ skin }: MeshData): number[] {
  return skin?.joints.map(({ node }) => node) ?? [];
}

/** Inverting a matrix leaves rounding errors in its last row, which glTF wants exact. */
function affine(matrix: Matrix): Matrix {
  return matrix.map((value, at) => (at % 4 === 3 ? IDENTITY[at] : value));
}

/** Of the product of two transforms. */
function axisLengths(outer: Matrix, inner: Matrix): vec3 {
  return [0, 4, 8].map((column) =>
    Math.hypot(
      ...[0, 1, 2].map((row) => [0, 1, 2].reduce((sum, k) => sum + outer[4 * k + row] * inner[column + k], 0)),
    ),
  ) as vec3;
}

function append(lists: Map<number, Node[]>, key: number, nodes: Node[]): void {
  lists.set(key, [...(lists.get(key) ?? []), ...nodes]);
}
