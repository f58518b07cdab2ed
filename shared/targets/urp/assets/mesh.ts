import type { GLTF } from '@gltf-transform/core';
import { strToU8 } from 'fflate';
import type { Matrix } from '../../../model/mesh-data';
import { EXTRA_UVS_MARK } from '../../scene';
import type { Glb, Numbers } from './glb';
import { mirrored } from './space';
import { Bare, hex, mainId, unityFile, vector, type Yaml } from './yaml';

type Read = (attribute: string, component: number) => number;

interface Channel {
  /** Among Unity's fourteen. */
  index: number;
  stream: number;
  size: number;
  /** The attribute that some primitive must have for the channel to be there. */
  needs?: string;
  isInteger?: boolean;
  read(from: Read, component: number): number;
}

const CHANNEL_COUNT = 14;
const STREAM_ALIGNMENT = 16;
const FORMATS = { float: 0, uint: 10 };
const NO_SHIFT = vector([0, 0, 0]);

/** Skinning reads stream 0 and writes it anew, leaves stream 1 alone, and takes its weights from stream 2. */
const CHANNELS: Channel[] = [
  { index: 0, stream: 0, size: 3, read: (from, at) => from('POSITION', at) * (at ? 1 : -1) },
  { index: 1, stream: 0, size: 3, read: (from, at) => from('NORMAL', at) * (at ? 1 : -1) },
  { index: 2, stream: 0, size: 4, read: (from, at) => from('TANGENT', at) * (at % 3 ? 1 : -1) },
  { index: 3, stream: 1, size: 4, needs: 'COLOR_0', read: (from, at) => from('COLOR_0', at) },
  ...[0, 1, 2, 3].map((set): Channel => ({
    ...{ index: 4 + set, stream: 1, size: 2 },
    read: (from, at) => (at ? 1 - from(`TEXCOORD_${set}`, 1) : from(`TEXCOORD_${set}`, 0)),
  })),
  // The hull's normal, the rest position and the rest normal stay in the look's space. code/mesh-passes.hlsl reads them.
  {
    index: 8,
    stream: 1,
    size: 4,
    read: (from, at) => (at < 3 ? from(`TEXCOORD_${4 + (at >> 1)}`, at & 1) : EXTRA_UVS_MARK),
  },
  { index: 9, stream: 1, size: 3, read: (from, at) => from(`TEXCOORD_${6 + (at >> 1)}`, at & 1) },
  {
    index: 10,
    stream: 1,
    size: 2,
    read: (from, at) => (at ? from('TEXCOORD_7', 1) : from('TEXCOORD_5', 1) - EXTRA_UVS_MARK),
  },
  { index: 12, stream: 2, size: 4, needs: 'WEIGHTS_0', read: (from, at) => from('WEIGHTS_0', at) },
  { index: 13, stream: 2, size: 4, needs: 'JOINTS_0', isInteger: true, read: (from, at) => from('JOINTS_0', at) },
];

interface Part {
  attributes: Record<string, Numbers>;
  indices: Numbers;
  targets: Record<string, number>[];
  first: number;
  count: number;
}

/** A `.asset` file with a sub-mesh for each primitive. `bindPoses` are in Unity's space. */
export function meshFile(glb: Glb, mesh: GLTF.IMesh, name: string, bindPoses: Matrix[]): string {
  let total = 0;
  const parts = mesh.primitives.map(({ attributes, indices, targets = [] }): Part => {
    const read = Object.fromEntries(Object.entries(attributes).map(([key, accessor]) => [key, glb.numbers(accessor)]));
    const count = read.POSITION.length / 3;
    if (read.WEIGHTS_0) sortInfluences(read.JOINTS_0, read.WEIGHTS_0);
    return { attributes: read, indices: glb.numbers(indices!), targets, count, first: (total += count) - count };
  });

  const indices = new (total > 0xffff ? Uint32Array : Uint16Array)(
    parts.reduce((sum, part) => sum + part.indices.length, 0),
  );
  let written = 0;
  const m_SubMeshes = parts.map((part) => {
    const firstByte = written * indices.BYTES_PER_ELEMENT;
    // The mirror turns every triangle over.
    for (let at = 0; at < part.indices.length; at++)
      indices[written++] = part.first + part.indices[at + [0, 1, -1][at % 3]];
    return {
      ...{ serializedVersion: 2, firstByte, indexCount: part.indices.length, topology: 0, baseVertex: 0 },
      ...{ firstVertex: part.first, vertexCount: part.count, localAABB: boundsOf([part]) },
    };
  });

  const fields = {
    m_ObjectHideFlags: 0,
    m_Name: name,
    serializedVersion: 11,
    m_SubMeshes,
    m_Shapes: shapesOf(glb, parts, shapeNames(mesh)),
    m_BindPose: bindPoses.map((matrix) =>
      Object.fromEntries(matrix.map((_, at) => [`e${at >> 2}${at & 3}`, matrix[(at & 3) * 4 + (at >> 2)]])),
    ),
    m_BoneNameHashes: new Bare(''),
    m_RootBoneNameHash: 0,
    m_BonesAABB: boneBounds(parts, bindPoses),
    m_MeshCompression: 0,
    m_IsReadable: 1,
    m_KeepVertices: 1,
    m_KeepIndices: 1,
    m_IndexFormat: total > 0xffff,
    m_IndexBuffer: hex(new Uint8Array(indices.buffer)),
    m_VertexData: vertexData(parts, total),
    m_LocalAABB: boundsOf(parts),
    m_MeshUsageFlags: 0,
  };
  return unityFile([{ kind: 'Mesh', id: mainId('Mesh'), fields }]);
}

/** Each differs from the rest, since clips find a shape by its name. */
export function shapeNames({ primitives, extras }: GLTF.IMesh): string[] {
  const given = (extras?.targetNames ?? []) as string[];
  return (primitives[0].targets ?? []).map((_, at) =>
    given[at] && given.indexOf(given[at]) === at ? given[at] : `${given[at] || 'Shape'} ${at}`,
  );
}

function vertexData(parts: Part[], count: number): Yaml {
  const channels = CHANNELS.filter(({ needs }) => !needs || parts.some(({ attributes }) => attributes[needs]));
  const m_Channels = Array.from({ length: CHANNEL_COUNT }, () => ({ stream: 0, offset: 0, format: 0, dimension: 0 }));
  const strides = [0, 0, 0];
  for (const { index, stream, size, isInteger } of channels) {
    m_Channels[index] = {
      stream,
      offset: strides[stream],
      format: FORMATS[isInteger ? 'uint' : 'float'],
      dimension: size,
    };
    strides[stream] += 4 * size;
  }
  let length = 0;
  const starts = strides.map((stride) => {
    const start = stride ? Math.ceil(length / STREAM_ALIGNMENT) * STREAM_ALIGNMENT : length;
    length = start + stride * count;
    return start;
  });

  const data = new DataView(new ArrayBuffer(length));
  for (const { attributes, first, count } of parts) {
    let vertex = 0;
    // Only colours can be missing from one primitive among several.
    const from: Read = (name, at) => attributes[name]?.[vertex * (attributes[name].length / count) + at] ?? 1;
    for (const { index, stream, size, isInteger, read } of channels) {
      for (vertex = 0; vertex < count; vertex++) {
        const start = starts[stream] + (first + vertex) * strides[stream] + m_Channels[index].offset;
        for (let at = 0; at < size; at++)
          data[isInteger ? 'setUint32' : 'setFloat32'](start + 4 * at, read(from, at), true);
      }
    }
  }
  return {
    serializedVersion: 3,
    m_VertexCount: count,
    m_Channels,
    m_DataSize: length,
    _typelessdata: hex(new Uint8Array(data.buffer)),
  };
}

/** Unity wants the heaviest bone first, since lower quality settings drop the rest. */
function sortInfluences(joints: Numbers, weights: Numbers): void {
  for (let first = 0; first < weights.length; first += 4) {
    const order = [0, 1, 2, 3].map((at) => first + at).sort((a, b) => weights[b] - weights[a]);
    for (const values of [joints, weights])
      values.set(
        order.map((at) => values[at]),
        first,
      );
    // Any further bones are left behind.
    const sum = order.reduce((total, at) => total + weights[at], 0);
    for (const at of order) weights[at] /= sum;
  }
}

/** A shape lists only the vertices that it moves. */
function shapesOf(glb: Glb, parts: Part[], names: string[]): Yaml {
  const vertices: Yaml[] = [];
  const shapes = names.map((_, shape) => {
    const firstVertex = vertices.length;
    for (const { targets, first, count } of parts) {
      const [positions, normals] = ['POSITION', 'NORMAL'].map((name) =>
        targets[shape]?.[name] === undefined ? new Float32Array(3 * count) : glb.numbers(targets[shape][name]),
      );
      const moves = (at: number): boolean => Boolean(positions[at] || normals[at]);
      for (let at = 0; at < count; at++) {
        if (!moves(3 * at) && !moves(3 * at + 1) && !moves(3 * at + 2)) continue;
        const [shift, turn] = [positions, normals].map((values) => mirrored(values.subarray(3 * at, 3 * at + 3)));
        vertices.push({ vertex: vector(shift), normal: vector(turn), tangent: NO_SHIFT, index: first + at });
      }
    }
    return { firstVertex, vertexCount: vertices.length - firstVertex, hasNormals: 1, hasTangents: 0 };
  });
  const channels = names.map((name, frameIndex) => ({ name, nameHash: crc32(name), frameIndex, frameCount: 1 }));
  return { vertices, shapes, channels, fullWeights: names.map(() => 100) };
}

/** Clips find a shape by this hash of its name. */
function crc32(text: string): number {
  let sum = ~0;
  for (const byte of strToU8(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

class Box {
  readonly low = [Infinity, Infinity, Infinity];
  readonly high = [-Infinity, -Infinity, -Infinity];

  widen(axis: number, value: number): void {
    this.low[axis] = Math.min(this.low[axis], value);
    this.high[axis] = Math.max(this.high[axis], value);
  }
}

function boundsOf(parts: Part[]): Yaml {
  const box = new Box();
  for (const { POSITION } of parts.map(({ attributes }) => attributes))
    for (let at = 0; at < POSITION.length; at++) box.widen(at % 3, at % 3 ? POSITION[at] : -POSITION[at]);
  const { low, high } = box;
  return {
    m_Center: vector(low.map((value, at) => (high[at] + value) / 2)),
    m_Extent: vector(low.map((value, at) => (high[at] - value) / 2)),
  };
}

/** Around the vertices that each bone moves, in its own space. A skinned mesh is culled by these. */
function boneBounds(parts: Part[], bindPoses: Matrix[]): Yaml[] {
  if (bindPoses.length === 0) return [];
  const boxes = bindPoses.map(() => new Box());
  for (const { POSITION, JOINTS_0, WEIGHTS_0 } of parts.map(({ attributes }) => attributes)) {
    for (let at = 0; at < WEIGHTS_0.length; at++) {
      if (WEIGHTS_0[at] === 0) continue;
      const [bone, first] = [JOINTS_0[at], 3 * (at >> 2)];
      const [pose, x, y, z] = [bindPoses[bone], -POSITION[first], POSITION[first + 1], POSITION[first + 2]];
      for (let row = 0; row < 3; row++)
        boxes[bone].widen(row, pose[row] * x + pose[4 + row] * y + pose[8 + row] * z + pose[12 + row]);
    }
  }
  return boxes.map(({ low, high }) => ({ m_Min: vector(low), m_Max: vector(high) }));
}
