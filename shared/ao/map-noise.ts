import { type OcclusionMap, saturate } from './map';
import { quantile } from './quantile';
import { toneFactor } from './tone';

/** The noise that is present all over a map, as it would be at mid-grey. */
export interface MapNoise {
  /** At low frequencies, where it is largest. A frequency that JPEG has emptied in flat blocks still rings at edges. */
  variance: number;
  /** Whether its grains are about two texels wide, as in a bake that has been enlarged. */
  isCoarse: boolean;
}

interface Block {
  powers: number[];
  /** The summed powers of the even and of the odd bands. */
  energy: [number, number];
}

const MAX_BLOCKS = 5000;
const MIN_BLOCKS = 24;
const FLATTEST_SHARE = 0.1;
/** Even upscaled noise falls less than this from the low bands to the middle ones. A steeper fall is shading. */
const STEEPEST_FALL = 5;
/** How far coloured noise may rise above its middle bands. */
const HIGHEST_RISE = 2.2;
/** Coloured noise is stronger at the lowest frequencies than in the lowest bands that can be measured. */
const UNSEEN_RISE = 1.15;
/** Enlarged noise falls more than this from the low bands to the middle ones, and compressed noise less. */
const COARSE_FALL = 2.8;
/** Nearer to black or white than this, clipping hides the noise. */
const MID_TONES = { min: 0.12, max: 0.92 };
/** The share of Gaussian samples within one standard deviation. */
const ONE_SIGMA = 0.683;

const BASIS = Float64Array.from({ length: 64 }, (_, i) => {
  const frequency = i >> 3;
  return Math.cos(((2 * (i & 7) + 1) * frequency * Math.PI) / 16) / (frequency ? 2 : Math.sqrt(8));
});

/**
 * Measures noise for each frequency in the flattest blocks, since JPEG and upscaling leave noise that is far from white.
 * A map with clean regions measures as clean: `measureLocalNoise` finds its noisy patches.
 */
export function measureMapNoise(map: OcclusionMap): MapNoise {
  const blocks = sampleBlocks(map);
  if (blocks.length < MIN_BLOCKS) return { variance: 0, isCoarse: false };
  const measured = measureFlattest(blocks);

  // Even flat blocks hold shading at the lowest frequencies, so the noise there is inferred from the bands above.
  const [low, middle, high] = [meanOfBands(measured, 3, 4), meanOfBands(measured, 5, 6), meanOfBands(measured, 9, 14)];
  if (low === 0) return { variance: 0, isCoarse: false };
  const isWhite = high > middle / 2;
  const belief = Math.min(1, (STEEPEST_FALL * middle) / low) ** 2;
  return {
    variance: belief * (isWhite ? Math.min(low, middle) : UNSEEN_RISE * Math.min(low, HIGHEST_RISE * middle)),
    isCoarse: !isWhite && belief === 1 && low > COARSE_FALL * middle,
  };
}

function bandOf(coefficient: number): number {
  return (coefficient >> 3) + (coefficient & 7);
}

/** Leaves out the coefficients on the axes, where straight horizontal and vertical edges put their energy. */
function meanOfBands(variances: Float32Array, first: number, last: number): number {
  const chosen = variances.filter((_, k) => k >> 3 && k & 7 && bandOf(k) >= first && bandOf(k) <= last);
  return chosen.reduce((sum, variance) => sum + variance, 0) / chosen.length;
}

/** Even bands are measured in the blocks whose odd bands are flattest, and the reverse: choosing cannot bias it. */
function measureFlattest(blocks: Block[]): Float32Array {
  const count = Math.max(MIN_BLOCKS, Math.round(blocks.length * FLATTEST_SHARE));
  const flattest = [1, 0].map((other) => blocks.toSorted((a, b) => a.energy[other] - b.energy[other]));
  const samples = new Float32Array(count);
  return new Float32Array(64).map((_, k) => {
    const chosen = flattest[bandOf(k) & 1];
    for (let i = 0; i < count; i++) samples[i] = chosen[i].powers[k];
    return quantile(samples, count, ONE_SIGMA);
  });
}

function sampleBlocks(map: OcclusionMap): Block[] {
  // An odd spacing meets JPEG's grid at every phase.
  const spacing = Math.max(3, Math.round(Math.sqrt((map.width * map.height) / MAX_BLOCKS))) | 1;
  const texels = new Float64Array(64);
  const scratch = new Float64Array(64);
  const blocks: Block[] = [];
  for (let top = 0; top + 8 <= map.height; top += spacing) {
    for (let left = 0; left + 8 <= map.width; left += spacing) {
      if (!readBlock(map, left, top, texels)) continue;
      const block = analyseBlock(texels, scratch);
      if (block) blocks.push(block);
    }
  }
  return blocks;
}

/** Fails if the block touches the gutter. */
function readBlock({ values, width, mask }: OcclusionMap, left: number, top: number, texels: Float64Array): boolean {
  for (let k = 0; k < 64; k++) {
    const i = (top + (k >> 3)) * width + left + (k & 7);
    if (mask && !mask[i]) return false;
    texels[k] = saturate(values[i]);
  }
  return true;
}

function analyseBlock(texels: Float64Array, scratch: Float64Array): Block | undefined {
  let mean = 0;
  let tone = 0;
  for (let k = 0; k < 64; k++) {
    mean += texels[k] / 64;
    tone += toneFactor(texels[k]) / 64;
  }
  if (mean < MID_TONES.min || mean > MID_TONES.max) return undefined;

  transformAndTranspose(texels, scratch);
  transformAndTranspose(scratch, texels);
  const block: Block = { powers: [], energy: [0, 0] };
  for (let k = 0; k < 64; k++) {
    block.powers[k] = (texels[k] * texels[k]) / tone;
    if (bandOf(k) >= 2) block.energy[bandOf(k) & 1] += block.powers[k];
  }
  // A constant block is fill, painted over or never baked, and says nothing about the rest.
  return block.energy[0] + block.energy[1] > 1e-12 ? block : undefined;
}

function transformAndTranspose(from: Float64Array, to: Float64Array): void {
  for (let row = 0; row < 8; row++) {
    for (let frequency = 0; frequency < 8; frequency++) {
      let sum = 0;
      for (let x = 0; x < 8; x++) sum += from[row * 8 + x] * BASIS[frequency * 8 + x];
      to[frequency * 8 + row] = sum;
    }
  }
}
