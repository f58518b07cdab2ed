import { Box3, InstancedMesh, Vector3 } from 'three';
import { posedBoxesOf, type Part } from '../assets/models/part';
import { PosedBoxes } from '../assets/models/posed-boxes';
import { vertexPlacer } from '../assets/models/vertex-placer';

const SMALL_BOX = PosedBoxes.of(new Box3(new Vector3(-1, -1, -1), new Vector3(1, 1, 1)));

/** The height of the lowest vertex, as posed. Boxes alone would leave a character floating. */
export function lowestPointOf(parts: Part[]): number {
  const meshes = [...new Map(parts.map((part) => [part.mesh, posedBoxesOf(part).box.min.y]))];
  const point = new Vector3();
  let lowest = Infinity;
  for (const [mesh, boxBottom] of meshes.sort(([, a], [, b]) => a - b)) {
    if (mesh instanceof InstancedMesh) lowest = Math.min(lowest, boxBottom);
    if (boxBottom >= lowest) break;
    const place = vertexPlacer(mesh);
    for (let vertex = 0; boxBottom < lowest && vertex < mesh.geometry.attributes.position.count; vertex++) {
      lowest = Math.min(lowest, place(vertex, point).y);
    }
  }
  return lowest;
}

/** The extent of what is visible. An empty scene counts as a small box, so that cameras always have a scale. */
export class Bounds {
  readonly box = new Box3();
  readonly center: Vector3;
  readonly radius: number;
  private readonly byPart: Map<Part, PosedBoxes>;
  private readonly all: PosedBoxes[];

  constructor(parts: Part[]) {
    this.byPart = new Map(parts.map((part) => [part, posedBoxesOf(part)]));
    this.all = parts.some(({ boxes }) => boxes.length > 0) ? [...this.byPart.values()] : [SMALL_BOX];
    for (const { box } of this.all) this.box.union(box);
    this.center = this.box.getCenter(new Vector3());
    this.radius = this.box.getSize(new Vector3()).length() / 2 || 1;
  }

  get corners(): Vector3[] {
    return this.all.flatMap(({ corners }) => corners);
  }

  boxesOf(part: Part): PosedBoxes {
    return this.byPart.get(part) ?? posedBoxesOf(part);
  }

  /** The least and the greatest product of any corner with a direction. */
  spanAlong({ x, y, z }: Vector3): [least: number, most: number] {
    const spans = this.all.map((boxes) => boxes.spanAlong(x, y, z));
    return spans.reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
  }
}
