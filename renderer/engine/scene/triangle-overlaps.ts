import { BoxGrid } from './box-grid';

export interface Overlaps {
  /** For each triangle, those that cover some of it. */
  over: (number[] | undefined)[];
  /** For each triangle, how many it covers. */
  under: Uint32Array;
}

/** Bounds the time that one frame spends here. */
const MAX_PAIRS = 1_000_000;
/** As a share of a triangle. Neighbours, which only touch, do not overlap. */
const LEAST_OVERLAP = 1e-4;
/** As a share of the depth. It is about what 32-bit positions can tell apart. */
const LEAST_GAP = 1e-6;

/**
 * Which triangles cover which, given their corners in the camera's space. `starts` are the first triangle of each layer,
 * and then the end. The largest layers are left out until the rest can be compared in time.
 */
export function findOverlaps(corners: Float64Array, starts: number[], isOrthographic: boolean): Overlaps {
  const count = corners.length / 9;
  const rays = raysOf(corners, isOrthographic);
  const [inverses, boxes] = [new Float64Array(count * 9), new Float64Array(count * 4)];
  const layers = starts.slice(1).map((end, layer) => {
    const seen: number[] = [];
    for (let at = starts[layer]; at < end; at++)
      if (invert(rays, at, inverses) && bound(rays, at, boxes)) seen.push(at);
    return seen;
  });
  layers.sort((a, b) => a.length - b.length);

  let grid = new BoxGrid(layers.flat(), boxes);
  while (grid.pairs > MAX_PAIRS) {
    layers.length -= Math.ceil(layers.length / 8);
    grid = new BoxGrid(layers.flat(), boxes);
  }

  const overlaps: Overlaps = { over: new Array(count).fill(undefined), under: new Uint32Array(count) };
  grid.forEachPair((first, second) => {
    const gap = gapBetween(first, second, rays, inverses);
    if (gap === undefined) return;
    const isSecondOver = Math.abs(gap) < LEAST_GAP ? second > first : gap > 0;
    (overlaps.over[isSecondOver ? first : second] ??= []).push(isSecondOver ? second : first);
    overlaps.under[isSecondOver ? second : first]++;
  });
  return overlaps;
}

/** Each corner as x, y, w and q, where x/w and y/w are its place in the picture and q/w grows towards the eye. */
function raysOf(corners: Float64Array, isOrthographic: boolean): Float64Array {
  const rays = new Float64Array((corners.length / 3) * 4);
  const size = isOrthographic ? corners.reduce((most, value) => Math.max(most, Math.abs(value)), 0) : 1;
  for (let from = 0, to = 0; from < corners.length; from += 3, to += 4) {
    rays[to] = corners[from] / size;
    rays[to + 1] = corners[from + 1] / size;
    rays[to + 2] = isOrthographic ? 1 : -corners[from + 2];
    rays[to + 3] = isOrthographic ? corners[from + 2] / size : 1;
  }
  return rays;
}

/** The matrix that turns x, y and w into weights of a triangle's corners. One that is seen edge-on has none. */
function invert(rays: Float64Array, triangle: number, inverses: Float64Array): boolean {
  const [from, to] = [triangle * 12, triangle * 9];
  for (let row = 0; row < 3; row++) {
    const a = from + ((row + 1) % 3) * 4;
    const b = from + ((row + 2) % 3) * 4;
    inverses[to + row * 3] = rays[a + 1] * rays[b + 2] - rays[a + 2] * rays[b + 1];
    inverses[to + row * 3 + 1] = rays[a + 2] * rays[b] - rays[a] * rays[b + 2];
    inverses[to + row * 3 + 2] = rays[a] * rays[b + 1] - rays[a + 1] * rays[b];
  }
  const determinant = inverses[to] * rays[from] + inverses[to + 1] * rays[from + 1] + inverses[to + 2] * rays[from + 2];
  for (let at = to; at < to + 9; at++) inverses[at] /= determinant;
  return Number.isFinite(1 / determinant);
}

/** Its box in a picture that squeezes all that is before the eye between −1 and 1. False for one behind the eye. */
function bound(rays: Float64Array, triangle: number, boxes: Float64Array): boolean {
  const from = triangle * 12;
  if (Math.max(rays[from + 2], rays[from + 6], rays[from + 10]) <= 0) return false;
  const passesEye = Math.min(rays[from + 2], rays[from + 6], rays[from + 10]) <= 0;
  for (let axis = 0; axis < 2; axis++) {
    const a = rays[from + axis] / (rays[from + 2] + Math.abs(rays[from + axis]));
    const b = rays[from + 4 + axis] / (rays[from + 6] + Math.abs(rays[from + 4 + axis]));
    const c = rays[from + 8 + axis] / (rays[from + 10] + Math.abs(rays[from + 8 + axis]));
    boxes[triangle * 4 + axis] = passesEye ? -1 : Math.min(a, b, c);
    boxes[triangle * 4 + 2 + axis] = passesEye ? 1 : Math.max(a, b, c);
  }
  return true;
}

/** A polygon of up to six corners, each as three weights and a gap, and room to clip it into. */
const POLYGONS = [new Float64Array(32), new Float64Array(32)];

/** How far `second` lies in front of `first`, in the middle of their overlap. Nothing, where they have none. */
function gapBetween(first: number, second: number, rays: Float64Array, inverses: Float64Array): number | undefined {
  let polygon = POLYGONS[0];
  for (let corner = 0; corner < 3; corner++) {
    const ray = second * 12 + corner * 4;
    let gap = rays[ray + 3];
    for (let row = 0; row < 3; row++) {
      const at = first * 9 + row * 3;
      const weight = inverses[at] * rays[ray] + inverses[at + 1] * rays[ray + 1] + inverses[at + 2] * rays[ray + 2];
      polygon[corner * 4 + row] = weight - LEAST_OVERLAP;
      gap -= weight * rays[first * 12 + row * 4 + 3];
    }
    polygon[corner * 4 + 3] = gap;
  }
  for (let edge = 0; edge < 3; edge++)
    if (polygon[edge] < 0 && polygon[4 + edge] < 0 && polygon[8 + edge] < 0) return undefined;

  let length = 12;
  for (let edge = 0; edge < 3; edge++) {
    const clipped = POLYGONS[(edge + 1) % 2];
    length = clip(polygon, length, edge, clipped);
    if (length === 0) return undefined;
    polygon = clipped;
  }
  let sum = 0;
  for (let at = 3; at < length; at += 4) sum += polygon[at];
  return sum / (length / 4);
}

/** Sutherland and Hodgman: keeps the part where one weight is positive, and gives its length. */
function clip(polygon: Float64Array, length: number, weight: number, into: Float64Array): number {
  let kept = 0;
  for (let last = length - 4, at = 0; at < length; last = at, at += 4) {
    const before = polygon[last + weight];
    const now = polygon[at + weight];
    if (before < 0 !== now < 0) {
      const share = before / (before - now);
      for (let part = 0; part < 4; part++)
        into[kept++] = polygon[last + part] + share * (polygon[at + part] - polygon[last + part]);
    }
    if (now >= 0) for (let part = 0; part < 4; part++) into[kept++] = polygon[at + part];
  }
  return kept;
}
