import type { Humanoid } from './humanoid';
import type { PartSummary } from './summary';

/** Sixteen numbers, column by column. */
export type Matrix = number[];

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** A model's shape at rest, in glTF's conventions whatever its file's format: +Y up, front faces anticlockwise. */
export interface ModelData {
  /** Parents come before their children. */
  nodes: NodeData[];
  /** One for each part of each object. */
  meshes: MeshData[];
  /** Among the nodes. */
  humanoid?: Humanoid<number>;
}

export interface NodeData {
  /** As in the file, and so perhaps empty or repeated. */
  name: string;
  parent?: number;
  /** To its parent's space. */
  transform: Matrix;
  /** The same in the parts that clips replace, which a mirrored or flattened matrix does not give back. */
  translation: number[];
  rotation: number[];
  scale: number[];
}

export interface MeshData extends PartSummary {
  object: string;
  /** Among the model's nodes. */
  node: number;
  /** To the model's space. A skinned mesh follows its joints instead. */
  transform: Matrix;
  /** Where it is drawn several times, each copy's transform to the mesh's own space. */
  instances?: Matrix[];
  /** Three for each triangle. Meshes of one shape in the file share this array and those below. */
  indices: Uint32Array;
  positions: Float32Array;
  normals: Float32Array;
  /** Shared by all the vertices at a position, and longer than 1 at corners, so that a hull stays closed and even. */
  hullNormals: Float32Array;
  /** Four numbers each. The last is the bitangent's sign. */
  tangents?: Float32Array;
  /** By set, with (0, 0) at an image's top left. */
  uvs: (Float32Array | undefined)[];
  /** Linear RGBA. */
  colors?: Float32Array;
  skin?: SkinData;
  morphs: MorphData[];
}

export interface SkinData {
  /** `inverseBind` takes a position to the space of the joint's node. */
  joints: { node: number; inverseBind: Matrix }[];
  /** Four or eight of `joints` for each vertex, and their weights. */
  indices: Uint16Array;
  weights: Float32Array;
}

/** What is added to each vertex at a weight of 1. */
export interface MorphData {
  name: string;
  weight: number;
  positions?: Float32Array;
  normals?: Float32Array;
}

export interface ClipData {
  name: string;
  duration: number;
  tracks: TrackData[];
}

/** As a glTF channel with its sampler. */
export interface TrackData {
  node: number;
  path: 'translation' | 'rotation' | 'scale' | 'weights';
  interpolation: 'LINEAR' | 'STEP' | 'CUBICSPLINE';
  times: Float32Array;
  values: Float32Array;
}
