/** One channel of an image, row by row from the top left. */
export interface OcclusionMap {
  /** 0 (occluded) to 1 (open), as stored in the file: no colour conversion. */
  values: Float32Array;
  width: number;
  height: number;
  /** Non-zero on UV islands, zero in the gutter. Without it, the whole map is one island. */
  mask?: Uint8Array;
  /** Whether the map tiles, so that opposite edges are neighbours. */
  wrap?: boolean;
}

export interface CleanSettings {
  /** Multiplies the measured noise level. 0 turns smoothing and speck removal off. */
  strength: number;
  /** The area, in texels, of the smallest faint spot that survives. 1 keeps them all. */
  smallestSpeck: number;
}

export interface Rect {
  left: number;
  top: number;
  width: number;
  height: number;
}

export const CLEAN_DEFAULTS: Readonly<CleanSettings> = { strength: 1, smallestSpeck: 17 };

export const CLEAN_RANGES = {
  strength: { min: 0, max: 4 },
  smallestSpeck: { min: 1, max: 64 },
} as const;

/** Fills in the defaults, and throws on a value out of range. */
export function resolveSettings(settings: Partial<CleanSettings>): CleanSettings {
  const resolved = { ...CLEAN_DEFAULTS };
  for (const key of ['strength', 'smallestSpeck'] as const) {
    const value = settings[key] ?? CLEAN_DEFAULTS[key];
    const { min, max } = CLEAN_RANGES[key];
    if (!(value >= min && value <= max)) throw new RangeError(`${key} must be from ${min} to ${max}, not ${value}.`);
    resolved[key] = value;
  }
  return resolved;
}

/** Throws unless the arrays match the size. */
export function checkMap({ values, width, height, mask }: OcclusionMap): void {
  if (!Number.isInteger(width) || !Number.isInteger(height) || width < 1 || height < 1) {
    throw new RangeError(`An occlusion map cannot be ${width}×${height}.`);
  }
  const needs = `A ${width}×${height} occlusion map needs ${width * height}`;
  if (values.length !== width * height) throw new RangeError(`${needs} values, not ${values.length}.`);
  if (mask && mask.length !== width * height) throw new RangeError(`${needs} mask texels, not ${mask.length}.`);
}

/** Limits a value to 0..1. NaN becomes 0, so that one broken texel cannot poison its neighbours. */
export function saturate(value: number): number {
  return value > 0 ? (value < 1 ? value : 1) : 0;
}
