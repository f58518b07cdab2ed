// The colours that shade-color.glsl mixes from the albedo, as multipliers of it. All are linear.
import type { AlbedoMix } from './fit';

/** Writes the multiplier into `tint` and returns it, since it runs for every texel of a map. */
export type Tint = (albedo: number[], tint: number[]) => number[];

/** No lift multiplies by more. */
export const MOST_GAIN = 3;

function smoothstep(from: number, to: number, value: number): number {
  const share = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return share * share * (3 - 2 * share);
}

/** `liftLights`, for an albedo whose largest channel is `most`. */
function lightsGain(most: number, amount: number): number {
  return 1 + (amount * smoothstep(0.3, 0.65, most) * (1 - most)) / Math.max(most, 0.3);
}

/** `liftDarks` of `liftLights`. */
export function litTint({ lift, darkLift }: AlbedoMix): Tint {
  return (albedo, tint) => {
    const most = Math.max(albedo[0], albedo[1], albedo[2]);
    const gain = lightsGain(most, lift);
    return tint.fill(gain * (1 + 2 * darkLift * Math.exp(-7 * gain * most)));
  };
}

/** `shadeOfAlbedo` of `liftLights`. */
export function shadeTint({ lift, warm, richness }: AlbedoMix, cool: number[]): Tint {
  warm ??= cool;
  return (albedo, tint) => {
    const redOrGreen = Math.max(albedo[0], albedo[1], 1e-4);
    const most = Math.max(redOrGreen, albedo[2]);
    const warmth = smoothstep(0.06, 0.3, (albedo[0] - albedo[2]) / redOrGreen);
    const gain = lightsGain(most, lift);
    for (let at = 0; at < 3; at++)
      tint[at] = gain * (cool[at] + warmth * (warm[at] - cool[at])) * (1 + richness * (albedo[at] / most - 1));
    return tint;
  };
}
