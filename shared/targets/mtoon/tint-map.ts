// An albedo map under a tint that differs from texel to texel, as the factor and the image that glTF multiplies.
import { linearToSrgb, srgbToLinear } from '../../color';
import type { DecodedImage } from '../../portable-image';
import { MOST_GAIN, type Tint } from './albedo-tints';

/** A factor alone serves where at most this share of the map would be off by more than `TOLERANCE`. */
const STRAY_SHARE = 0.002;
const TOLERANCE = 2 / 255;
const MOST_SAMPLES = 16_384;
const ENCODING_STEPS = 16_383;

/** `base` is the base colour. There is no image where the map itself serves. */
export function tintMap(map: DecodedImage, base: number[], tint: Tint): { factor: number[]; image?: DecodedImage } {
  const full = map.data instanceof Uint16Array ? 65_535 : 255;
  const linear = Float32Array.from({ length: full + 1 }, (_, value) => srgbToLinear(value / full));
  const common = commonFactorOf(map, linear, base, tint);
  if (common) return { factor: common };

  // Neither may pass 1, so a dark base colour gives the image room to be brightened.
  const room = base.map((channel) => Math.min(1 / channel, MOST_GAIN));
  const encoded = Uint8Array.from({ length: ENCODING_STEPS + 1 }, (_, step) =>
    Math.round(255 * linearToSrgb(step / ENCODING_STEPS)),
  );
  const { width, height, data: texels } = map;
  const data = new Uint8Array(4 * width * height);
  const [albedo, gains, color] = [[-1, -1, -1], [...base], [0, 0, 0]];
  for (let first = 0; first < data.length; first += 4) {
    // Most of a painted map repeats the texel before.
    const isRepeat =
      texels[first] === texels[first - 4] &&
      texels[first + 1] === texels[first - 3] &&
      texels[first + 2] === texels[first - 2];
    if (!isRepeat) {
      for (let at = 0; at < 3; at++) albedo[at] = base[at] * linear[texels[first + at]];
      tint(albedo, gains);
      for (let at = 0; at < 3; at++) {
        const value = (linear[texels[first + at]] * gains[at]) / room[at];
        color[at] = encoded[Math.round(ENCODING_STEPS * Math.min(Math.max(value, 0), 1))];
      }
    }
    for (let at = 0; at < 3; at++) data[first + at] = color[at];
    data[first + 3] = Math.round((255 * texels[first + 3]) / full);
  }
  return { factor: base.map((channel, at) => Math.min(channel * room[at], 1)), image: { width, height, data } };
}

function commonFactorOf(map: DecodedImage, linear: Float32Array, base: number[], tint: Tint): number[] | undefined {
  const count = map.width * map.height;
  const samples: { texel: number[]; wanted: number[] }[] = [];
  // An odd stride does not keep to a few columns of a map whose width is a power of two.
  for (let pixel = 0; pixel < count; pixel += Math.ceil(count / MOST_SAMPLES) | 1) {
    const texel = base.map((_, at) => linear[map.data[4 * pixel + at]]);
    const albedo = texel.map((channel, at) => channel * base[at]);
    samples.push({ texel, wanted: tintColor(albedo, tint) });
  }
  const factor = base.map((_, at) => {
    const total = (part: 'texel' | 'wanted'): number => samples.reduce((sum, sample) => sum + sample[part][at], 0);
    return Math.min(total('wanted') / (total('texel') || 1), 1);
  });
  const strays = samples.filter(({ texel, wanted }) =>
    texel.some((channel, at) => Math.abs(linearToSrgb(channel * factor[at]) - linearToSrgb(wanted[at])) > TOLERANCE),
  );
  return strays.length <= STRAY_SHARE * samples.length ? factor : undefined;
}

export function tintColor(albedo: number[], tint: Tint): number[] {
  return tint(albedo, [1, 1, 1]).map((gain, at) => Math.min(Math.max(gain * albedo[at], 0), 1));
}
