import { BufferAttribute, BufferGeometry, InstancedMesh, Vector3, type Camera } from 'three';
import { drawableOf, partKey, verticesOf, type Part } from '../assets/models/part';
import { followerOf } from '../assets/models/stand-in';
import { vertexPlacer } from '../assets/models/vertex-placer';
import type { PartItem } from './part-items';
import { orderTriangles, type Run } from './triangle-order';

/** In one frame. The largest parts beyond it are placed whole, as instances are. */
const MAX_TRIANGLES = 50_000;

/** A part whose triangles can be drawn in any order. It lasts as long as the part's geometry. */
interface Sortable {
  vertices: Uint32Array;
  /** The part's own attributes, with an index that is rewritten and a group for each run. */
  geometry: BufferGeometry;
  /** For each run, a part like the real one on that geometry, since a mesh can be in a draw list only once. */
  twin: Part;
  posed?: { arrangement: string; corners: Float64Array };
}

const sortables = new WeakMap<Part, Sortable>();

/** Splits blended parts into runs of triangles that go from the back to the front, within a mesh and between meshes. */
export class LayerSorter {
  /** By draw order. A tiled picture, or an edit that moves nothing, sorts once. */
  private known = new Map<number, { basis: string; runs: Run[] }>();

  /** `items` are late ones, in the order of `partItems`. `arrangement` is the stage's. */
  sort(items: PartItem[], camera: Camera, arrangement: string): PartItem[] {
    const chosen = withinLimit(items.filter(canBeSorted));
    const groups = Map.groupBy(items, ({ place }) => place.drawOrder);
    return [...groups].flatMap(([drawOrder, group]) => {
      const layers = group.filter((item) => chosen.has(item));
      if (layers.length === 0) return group;
      const runs = this.runsOf(drawOrder, layers, camera, arrangement);
      const others = group.filter((item) => !chosen.has(item));
      return [...runs, ...others].sort((a, b) => b.place.depth - a.place.depth);
    });
  }

  dispose(): void {
    this.known.clear();
  }

  private runsOf(drawOrder: number, items: PartItem[], camera: Camera, arrangement: string): PartItem[] {
    const inFileOrder = items
      .map((item, turn) => ({ item, turn, sortable: sortableOf(item.part) }))
      .sort(
        (a, b) => a.item.place.mesh - b.item.place.mesh || a.item.part.ranges[0].start - b.item.part.ranges[0].start,
      );
    const isOrthographic = camera.projectionMatrix.elements[15] === 1;
    const parts = items.map(({ part, batch }) => `${partKey(part)} ${batch.material.depthOffset}`);
    const basis = [arrangement, isOrthographic, camera.matrixWorldInverse.elements, parts].join();

    if (this.known.get(drawOrder)?.basis !== basis) {
      const layers = inFileOrder.map(({ item, turn, sortable }) => {
        const corners = posedCorners(item.part, sortable, arrangement);
        return { turn, corners: asSeen(corners, camera, isOrthographic, item.batch.material.depthOffset) };
      });
      this.known.set(drawOrder, { basis, runs: orderTriangles(layers, isOrthographic) });
    }

    for (const { sortable } of inFileOrder) sortable.geometry.clearGroups();
    // Runs never get farther, so that what is placed whole can be sorted in among them.
    let depth = Infinity;
    return this.known.get(drawOrder)!.runs.map(({ layer, triangles }) => {
      const { item, sortable } = inFileOrder[layer];
      const group = addRun(sortable, triangles);
      depth = Math.min(depth, item.place.depth);
      return { ...item, mesh: drawableOf(sortable.twin, group), group, place: { ...item.place, depth } };
    });
  }
}

function canBeSorted({ batch, part, draw: { state }, place }: PartItem): boolean {
  const isPlainBlend = state.blend === 'alpha' && state.depthTest === 'on' && place.layer === 0;
  return isPlainBlend && batch.material.inputs.values.sortLayers === true && !(part.mesh instanceof InstancedMesh);
}

function withinLimit(items: PartItem[]): Set<PartItem> {
  let total = 0;
  const smallestFirst = items.toSorted((a, b) => a.part.triangles - b.part.triangles || a.place.mesh - b.place.mesh);
  return new Set(smallestFirst.filter(({ part }) => (total += part.triangles) <= MAX_TRIANGLES));
}

function sortableOf(part: Part): Sortable {
  if (sortables.has(part)) return sortables.get(part)!;
  const source = part.mesh.geometry;
  const { attributes, morphAttributes, morphTargetsRelative } = source;
  const vertices = verticesOf(part);
  const geometry = Object.assign(new BufferGeometry(), { attributes, morphAttributes, morphTargetsRelative });
  geometry.setIndex(new BufferAttribute(vertices.slice(), 1));
  // Freeing it any sooner would free the attributes that the two share.
  source.addEventListener('dispose', () => geometry.dispose());
  const mesh = followerOf(part.mesh, geometry);
  return sortables.set(part, { vertices, geometry, twin: { ...part, mesh, drawables: [] } }).get(part)!;
}

/** Gives the number of its group. */
function addRun({ geometry, vertices }: Sortable, triangles: number[]): number {
  const [index, last] = [geometry.index!, geometry.groups.at(-1)];
  const start = last ? last.start + last.count : 0;
  let next = start;
  for (const triangle of triangles)
    for (let corner = 0; corner < 3; corner++) index.array[next++] = vertices[triangle * 3 + corner];
  if (!last) index.needsUpdate = true;
  geometry.addGroup(start, next - start, geometry.groups.length);
  return geometry.groups.length - 1;
}

function posedCorners({ mesh }: Part, sortable: Sortable, arrangement: string): Float64Array {
  if (sortable.posed?.arrangement === arrangement) return sortable.posed.corners;
  const corners = new Float64Array(sortable.vertices.length * 3);
  const [place, point, firstCorners] = [vertexPlacer(mesh), new Vector3(), new Map<number, number>()];
  sortable.vertices.forEach((vertex, corner) => {
    const first = firstCorners.get(vertex);
    if (first !== undefined) return void corners.copyWithin(corner * 3, first * 3, first * 3 + 3);
    firstCorners.set(vertex, corner);
    place(vertex, point).toArray(corners, corner * 3);
  });
  sortable.posed = { arrangement, corners };
  return corners;
}

/** A depth offset moves them along the line of sight, as the depth test has it. */
function asSeen(corners: Float64Array, camera: Camera, isOrthographic: boolean, depthOffset: number): Float64Array {
  const [seen, point] = [new Float64Array(corners.length), new Vector3()];
  for (let at = 0; at < corners.length; at += 3) {
    point.fromArray(corners, at).applyMatrix4(camera.matrixWorldInverse);
    if (isOrthographic) point.z += depthOffset;
    else if (point.z < 0) point.multiplyScalar(Math.max(1 + depthOffset / point.z, 1e-3));
    point.toArray(seen, at);
  }
  return seen;
}
