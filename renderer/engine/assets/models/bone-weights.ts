import { BufferAttribute, type BufferGeometry } from 'three';

export type Influence = [bone: number, weight: number];

/** Each pair of attributes holds four influences. three.js itself knows only the first. */
const SETS = [
  ['skinIndex', 'skinWeight'],
  ['skinIndex1', 'skinWeight1'],
] as const;

export const MAX_INFLUENCES = SETS.length * 4;

const cutShares = new WeakMap<BufferGeometry, number>();

export const sumOfWeights = (influences: Influence[]): number =>
  influences.reduce((sum, [, weight]) => sum + weight, 0);

/** Keeps each vertex's strongest influences, in order and adding up to 1. A vertex with none follows bone 0. */
export function setBoneWeights(geometry: BufferGeometry, influencesOf: (vertex: number) => Influence[]): void {
  const { count } = geometry.attributes.position;
  const sets = SETS.map(() => ({ bones: new Uint16Array(count * 4), weights: new Float32Array(count * 4) }));
  let [most, cutShare] = [1, 0];
  for (let vertex = 0; vertex < count; vertex++) {
    const all = influencesOf(vertex).filter(([, weight]) => weight > 0);
    if (all.length === 0) all.push([0, 1]);
    const kept = all.sort(([, a], [, b]) => b - a).slice(0, MAX_INFLUENCES);
    const sum = sumOfWeights(kept);
    for (const [slot, [bone, weight]] of kept.entries()) {
      sets[slot >> 2].bones[vertex * 4 + (slot & 3)] = bone;
      sets[slot >> 2].weights[vertex * 4 + (slot & 3)] = weight / sum;
    }
    most = Math.max(most, kept.length);
    cutShare = Math.max(cutShare, 1 - sum / sumOfWeights(all));
  }
  for (const [set, [bones, weights]] of SETS.slice(0, Math.ceil(most / 4)).entries()) {
    geometry.setAttribute(bones, new BufferAttribute(sets[set].bones, 4));
    geometry.setAttribute(weights, new BufferAttribute(sets[set].weights, 4));
  }
  cutShares.set(geometry, cutShare);
}

/** The greatest share of a vertex's weight that `setBoneWeights` had no room for. */
export function cutShareOf(geometry: BufferGeometry): number {
  return cutShares.get(geometry) ?? 0;
}

export type WeightSet = Record<'bones' | 'weights', BufferGeometry['attributes'][string]>;

export function weightSetsOf({ attributes }: BufferGeometry): WeightSet[] {
  return SETS.flatMap(([bones, weights]) =>
    attributes[bones] ? { bones: attributes[bones], weights: attributes[weights] } : [],
  );
}
