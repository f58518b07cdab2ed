import { ClampToEdgeWrapping, MathUtils, Matrix3, Vector3 } from 'three';
import { linearToSrgb, srgbToLinear, toLinearRgba } from '#shared/color';
import type { Environment } from '#shared/document/project';
import type { DecodedImage } from '#shared/ipc';
import type { Assets } from '../assets/assets';
import { emptyTexture } from '../assets/textures/empty-textures';
import { Image } from '../assets/textures/image';
import { EVEN_WHITE, momentsOf, type Moments } from './sky-moments';

interface Panorama {
  image: Image;
  moments: Moments;
}

const GRADIENT_SIZE = { width: 8, height: 256 };

/** The sky as a panorama, and the ambient light that it gives. */
export class Sky {
  isShown = false;
  private gradient?: Panorama & { colors: string };

  /** Returns uniform values. */
  update(environment: Environment, assets: Assets): Record<string, unknown> {
    const { sky, panorama, rotation, ambientColor, ambientIntensity } = environment;
    let shown: Panorama | undefined;
    if (sky === 'gradient') shown = this.gradientOf(environment);
    if (sky === 'panorama' && panorama) shown = panoramaAt(panorama, assets);
    const { image, moments = EVEN_WHITE } = shown ?? {};
    this.isShown = Boolean(image) && !environment.hideSky;

    const color = toLinearRgba(ambientColor).slice(0, 3);
    const tint = color.map((channel) => channel * ambientIntensity);
    // A cosine lobe keeps 2/3 of the first-order term, whose basis function is 3 times the direction.
    const slopes = moments.flatMap(({ pull }, channel) =>
      pull
        .clone()
        .applyAxisAngle(new Vector3(0, 1, 0), MathUtils.degToRad(rotation))
        .multiplyScalar(2 * tint[channel])
        .toArray(),
    );
    return {
      celadon_ambient: moments.map(({ mean }, channel) => mean * tint[channel]),
      celadon_ambientSlope: new Matrix3().fromArray(slopes).transpose(),
      celadon_sky: image?.texture({ color: true, wrapV: ClampToEdgeWrapping }) ?? emptyTexture(),
      celadon_skyTint: tint,
      celadon_skyShown: image ? [1, 1, 1] : tint,
      celadon_skyTurn: rotation / 360,
    };
  }

  private gradientOf({ zenith, horizon, ground }: Environment): Panorama {
    const colors = zenith + horizon + ground;
    if (this.gradient?.colors !== colors) {
      this.gradient?.image.dispose();
      const pixels = paintGradient(zenith, horizon, ground);
      this.gradient = { colors, image: new Image(pixels), moments: momentsOf(pixels) };
    }
    return this.gradient;
  }
}

function panoramaAt(path: string, assets: Assets): Panorama | undefined {
  const image = assets.image(path).value;
  if (!image) return undefined;
  const build = (): Promise<Moments> => image.read(momentsOf);
  const moments = assets.cache.use(`moments ${image.id}`, path, async () => ({ fingerprint: '', build })).value;
  return moments && { image, moments };
}

function paintGradient(...colors: string[]): DecodedImage {
  const [zenith, horizon, ground] = colors.map((color) => toLinearRgba(color).map(linearToSrgb));
  const { width, height } = GRADIENT_SIZE;
  const data = new Float32Array(width * height * 4);
  for (let row = 0; row < height; row++) {
    const rise = Math.cos(((row + 0.5) / height) * Math.PI);
    // Most of the change lies near the horizon, where cameras look. The hypotenuse rounds off the crease there.
    const away = 1 - (1 - Math.hypot(rise, 0.06) + 0.06) ** 4;
    const color = horizon.map((from, channel) =>
      srgbToLinear(MathUtils.lerp(from, (rise > 0 ? zenith : ground)[channel], away)),
    );
    for (let column = 0; column < width; column++) data.set(color, (row * width + column) * 4);
  }
  return { width, height, data };
}
