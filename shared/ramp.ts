import { toLinearRgba, type Rgba } from './color';
import type { Ramp } from './document/values';

/** A ramp's linear colour at a position, as `sampleRamp` gives it with no softness. */
export function rampColorAt({ blend, stops }: Ramp, at: number): Rgba {
  const sorted = stops.toSorted((a, b) => a.position - b.position);
  const before = sorted.findLast(({ position }) => position <= at) ?? sorted[0];
  const after = sorted.find(({ position }) => position > at) ?? before;
  const share = blend === 'steps' || after === before ? 0 : (at - before.position) / (after.position - before.position);
  const [from, to] = [toLinearRgba(before.color), toLinearRgba(after.color)];
  return from.map((value, channel) => value + (to[channel] - value) * share) as Rgba;
}
