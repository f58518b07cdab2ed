import { Color, MathUtils } from 'three';

const parsed = new Map<string, Color>();

/** A new linear colour. Parsing is cached, since painting an image asks millions of times. */
export function rgb(color: string | Color): Color {
  if (color instanceof Color) return color.clone();
  if (!parsed.has(color)) parsed.set(color, new Color(color));
  return parsed.get(color)!.clone();
}

export function blend(from: string | Color, to: string | Color, amount: number): Color {
  return rgb(from).lerp(rgb(to), MathUtils.clamp(amount, 0, 1));
}

/** Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller. */
export function ease(from: number, to: number, value: number): number {
  return MathUtils.smoothstep((value - from) / (to - from), 0, 1);
}
