export type Rgba = [number, number, number, number];

/** `#rgb`, `#rrggbb` or `#rrggbbaa`, in sRGB. */
export const HEX_COLOR = /^#([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})$/i;

export function srgbToLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

export function linearToSrgb(value: number): number {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055;
}

/** A colour is stored as sRGB hex, or as linear numbers where it may exceed 1. */
export function toLinearRgba(color: string | number[]): Rgba {
  if (typeof color !== 'string') return [color[0], color[1], color[2], color[3] ?? 1];
  const digits = color.length === 4 ? color.replace(/\w/g, '$&$&') : color;
  const [r, g, b, a = 1] = digits.match(/\w\w/g)!.map((pair) => parseInt(pair, 16) / 255);
  return [srgbToLinear(r), srgbToLinear(g), srgbToLinear(b), a];
}

/** Alpha is written only when it is below 1. */
export function toHex([r, g, b, a = 1]: number[]): string {
  const channels = [...[r, g, b].map(linearToSrgb), ...(a < 1 ? [a] : [])];
  const toByte = (value: number): number => Math.round(Math.min(1, Math.max(0, value)) * 255);
  return `#${channels.map((value) => toByte(value).toString(16).padStart(2, '0')).join('')}`;
}
