import { hasBlankGutter } from './gutter';
import { CLEAN_DEFAULTS, type CleanSettings, type OcclusionMap } from './map';
import { CELL } from './repetition';
import { countCells, TRAITS } from './survey';
import { locate } from './tiles';

/** Strokes pass for grain in a cell here and there. Noise fills this share of the busy cells around one. */
const NOISY_SHARE = 0.7;
/** Fine shading also passes for grain in small clusters. Those count only where grain is this common in the map. */
const COMMON_SHARE = 1 / 3;
/** Elsewhere it takes this many cells with this many grainy ones in their 3×3, as a patch of 3×3 has. */
const SOLID = 5;
/** Noise fades out gradually, so cells this near to a grainy one are cleaned with it. */
const NOISE_REACH = 5;
/** A lone hatched cell is a crease. Hatching fills this many of the 3×3 around it. */
const LEAST_HATCHED = 4;

export interface Work {
  /** The map with its painted parts masked out like gutter: the map itself if it has none. Absent if it has no noise. */
  noisy?: OcclusionMap;
  fillsGutter: boolean;
}

/** Raising either setting asks for more than noise to go, and strength 0 asks for the gutter alone. */
export function sparesPaint({ strength, smallestSpeck }: CleanSettings): boolean {
  return strength > 0 && strength <= CLEAN_DEFAULTS.strength && smallestSpeck <= CLEAN_DEFAULTS.smallestSpeck;
}

/** Decides what to clean. Where `sparesPaint`, `traits` must hold the survey of every tile. */
export function planWork(
  map: OcclusionMap,
  settings: CleanSettings,
  traits: Uint8Array,
  allocate = (length: number): Uint8Array => new Uint8Array(length),
): Work {
  if (!sparesPaint(settings)) return { noisy: map, fillsGutter: true };
  const cells = new Cells(traits, countCells(map.width), map.wrap);
  if (!cells.haveNoise()) return { fillsGutter: hasBlankGutter(map) };

  let { mask } = map;
  for (let cell = 0; cell < traits.length; cell++) {
    if (!cells.isPaint(cell)) continue;
    const [left, top] = cells.placeOf(cell).map((place) => place * CELL);
    for (let y = top; y < Math.min(top + CELL, map.height); y++) {
      const [start, end] = [y * map.width + left, y * map.width + Math.min(left + CELL, map.width)];
      if (mask?.subarray(start, end).every((isIsland) => !isIsland)) continue;
      if (!mask || mask === map.mask) mask = copyMask(map, allocate(map.values.length));
      mask.fill(0, start, end);
    }
  }
  return { noisy: mask === map.mask ? map : { ...map, mask }, fillsGutter: true };
}

function copyMask({ mask }: OcclusionMap, copy: Uint8Array): Uint8Array {
  if (mask) copy.set(mask);
  return mask ? copy : copy.fill(1);
}

/** Judges each cell together with those around it. */
class Cells {
  constructor(
    private readonly traits: Uint8Array,
    private readonly columns: number,
    private readonly wrap?: boolean,
  ) {}

  placeOf(cell: number): [column: number, row: number] {
    return [cell % this.columns, Math.floor(cell / this.columns)];
  }

  haveNoise(): boolean {
    const { traits } = this;
    const total = (trait: number): number => traits.reduce((sum, bits) => sum + Number((bits & trait) !== 0), 0);
    const isCommon = total(TRAITS.grainy) >= COMMON_SHARE * total(TRAITS.busy);
    // A map of under three cells has no more to offer.
    const leastAround = isCommon ? Math.min(3, traits.length) : SOLID;
    let wanted = isCommon ? 1 : SOLID;
    for (let cell = 0; cell < traits.length && wanted > 0; cell++) {
      if (!this.has(TRAITS.grainy, cell)) continue;
      const busy = this.count(TRAITS.busy, cell, 1);
      if (this.count(TRAITS.grainy, cell, 1) >= Math.max(leastAround, NOISY_SHARE * busy)) wanted--;
    }
    return wanted === 0;
  }

  /** In a map that has noise. Lone specks away from strokes are taken for the bake's. */
  isPaint(cell: number): boolean {
    if (this.has(TRAITS.grainy, cell)) return false;
    if (this.has(TRAITS.hatched, cell) && this.count(TRAITS.hatched, cell, 1) >= LEAST_HATCHED) return true;
    if (this.has(TRAITS.speckled, cell) && !this.has(TRAITS.drawn, cell)) return false;
    return this.count(TRAITS.grainy, cell, NOISE_REACH) === 0;
  }

  private has(trait: number, cell: number): boolean {
    return (this.traits[cell] & trait) !== 0;
  }

  /** How many cells within `reach` have the trait. */
  private count(trait: number, cell: number, reach: number): number {
    const { traits, columns, wrap } = this;
    const [column, row] = this.placeOf(cell);
    let count = 0;
    for (let dy = -reach; dy <= reach; dy++) {
      const y = locate(row + dy, traits.length / columns, wrap);
      for (let dx = -reach; dx <= reach; dx++) {
        const x = locate(column + dx, columns, wrap);
        if (x >= 0 && y >= 0 && traits[y * columns + x] & trait) count++;
      }
    }
    return count;
  }
}
