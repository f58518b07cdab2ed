import { BufferAttribute, MathUtils, Vector3, type BufferGeometry } from 'three';

/** Vertices closer than this share of the mesh's size count as one. */
const WELD = 1e-5;
const ATTRIBUTE = 'celadon_in_hullNormal';
const MAX_MITRE = 2;
/** A full mitre keeps faces at the width but overshoots at corners. This splits the error. */
const MITRE_POWER = 0.75;

export const hasHullNormals = (geometry: BufferGeometry): boolean => geometry.hasAttribute(ATTRIBUTE);

/**
 * Adds one direction for all vertices at a position, so that an outline hull stays closed at hard edges.
 * It is longer than 1 at corners, where the hull must move further to keep its width.
 */
export function addHullNormals(geometry: BufferGeometry): BufferAttribute {
  if (hasHullNormals(geometry)) return geometry.getAttribute(ATTRIBUTE) as BufferAttribute;
  const { normal } = geometry.attributes;
  const places = weldByPosition(geometry);
  const isShared = new Uint8Array(places.length);
  for (let vertex = 0; vertex < places.length; vertex++) if (places[vertex] !== vertex) isShared[places[vertex]] = 1;
  const sums = sumNormals(geometry, places, isShared);

  const [direction, sum] = [new Vector3(), new Vector3()];
  const sumAt = (place: number): Vector3 => sum.fromArray(sums, place * 3).normalize();
  const normalAt = (vertex: number): Vector3 => direction.fromBufferAttribute(normal, vertex).normalize();
  const leastCosine = new Float32Array(places.length).fill(1);
  for (let vertex = 0; vertex < places.length; vertex++) {
    const place = places[vertex];
    if (isShared[place]) leastCosine[place] = Math.min(leastCosine[place], sumAt(place).dot(normalAt(vertex)));
  }
  const hullNormals = new Float32Array(places.length * 3);
  for (let vertex = 0; vertex < places.length; vertex++) {
    const place = places[vertex];
    const outwards = isShared[place]
      ? sumAt(place).multiplyScalar(Math.max(leastCosine[place], 1 / MAX_MITRE) ** -MITRE_POWER)
      : normalAt(vertex);
    outwards.toArray(hullNormals, vertex * 3);
  }
  const attribute = new BufferAttribute(hullNormals, 3);
  geometry.setAttribute(ATTRIBUTE, attribute);
  return attribute;
}

/** At the places that vertices share. Weighting by angle makes it independent of how faces are cut into triangles. */
function sumNormals({ attributes, index }: BufferGeometry, places: Uint32Array, isShared: Uint8Array): Float64Array {
  const { position, normal } = attributes;
  const sums = new Float64Array(places.length * 3);
  const [point, toNext, toPrevious, sum] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  const vertexAt = (corner: number): number => index?.getX(corner) ?? corner;
  const { count } = index ?? position;
  for (let corner = 0; corner < count - (count % 3); corner++) {
    const vertex = vertexAt(corner);
    const place = places[vertex];
    if (!isShared[place]) continue;
    const first = corner - (corner % 3);
    point.fromBufferAttribute(position, vertex);
    toNext.fromBufferAttribute(position, vertexAt(first + ((corner + 1) % 3))).sub(point);
    toPrevious.fromBufferAttribute(position, vertexAt(first + ((corner + 2) % 3))).sub(point);
    sum
      .fromArray(sums, place * 3)
      .addScaledVector(point.fromBufferAttribute(normal, vertex), toNext.angleTo(toPrevious));
    sum.toArray(sums, place * 3);
  }
  return sums;
}

/** For each vertex, the first vertex at its position. A `Map` keyed by text would take ten times as long. */
function weldByPosition(geometry: BufferGeometry): Uint32Array {
  const { position } = geometry.attributes;
  const perCell = 1 / (geometry.boundingBox!.getSize(new Vector3()).length() * WELD || 1);
  const [places, cells] = [new Uint32Array(position.count), new Int32Array(position.count * 3)];
  const table = new Int32Array(MathUtils.ceilPowerOfTwo(2 * position.count + 2)).fill(-1);
  const mask = table.length - 1;
  for (let vertex = 0; vertex < position.count; vertex++) {
    // Cells far from the origin wrap round, but one mesh spans too few for two to meet.
    const x = (cells[3 * vertex] = Math.round(position.getX(vertex) * perCell) | 0);
    const y = (cells[3 * vertex + 1] = Math.round(position.getY(vertex) * perCell) | 0);
    const z = (cells[3 * vertex + 2] = Math.round(position.getZ(vertex) * perCell) | 0);
    const hash = Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca6b) + Math.imul(z, 0xc2b2ae35);
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (let other = table[slot]; other >= 0; other = table[(slot = (slot + 1) & mask)])
      if (cells[3 * other] === x && cells[3 * other + 1] === y && cells[3 * other + 2] === z) break;
    if (table[slot] < 0) table[slot] = vertex;
    places[vertex] = table[slot];
  }
  return places;
}
