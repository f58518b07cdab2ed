import { toLinearRgba, type Rgba } from './color';
import type { Ramp } from './document/values';

export function sortedStops({ stops }: Ramp): Ramp['stops'] {
  return stops.toSorted((a, b) => a.position - b.position);
}

/** As a shader's array holds them: in order, with the last one repeated to fill it. */
export function paddedStops(ramp: Ramp, capacity: number): Ramp['stops'] {
  const sorted = sortedStops(ramp);
  return Array.from({ length: capacity }, (_, at) => sorted[at] ?? sorted.at(-1));
}

/** A ramp's linear colour at a position, as `sampleRamp` gives it with no softness. */
export function rampColorAt(ramp: Ramp, at: number): Rgba {
  const sorted = sortedStops(ramp);
  const before = sorted.findLast(({ position }) => position <= at) ?? sorted[0];
  const after = sorted.find(({ position }) => position > at) ?? before;
  const share =
    ramp.blend === 'steps' || after === before ? 0 : (at - before.position) / (after.position - before.position);
  const [from, to] = [toLinearRgba(before.color), toLinearRgba(after.color)];
  return from.map((value, channel) => value + (to[channel] - value) * share) as Rgba;
}
