import { Matrix3 } from 'three';
import type { ShadingModel } from '#shared/document/own-looks';
import type { ModelMapName, TextureValue, Value, Values } from '#shared/document/values';
import type { InputName } from '#shared/shader/standard-inputs';
import type { Image, Sampling } from '../textures/image';

export interface SourceMap extends Omit<Sampling, 'color'> {
  /** A path for an image on disk, which then reloads without its model. */
  image: string | Image;
  uvSet: number;
  transform: Matrix3;
  /** Where the file names the one that counts. */
  channel?: TextureValue['channel'];
  /**
   * What the image is, where that may not be what its input expects. A `bump` is heights or normals, and `normals`
   * are heights only if grey. `opacity` and `transparency` are in its alpha if it has any, and otherwise in its grey.
   */
  holds?: 'bump' | 'normals' | 'opacity' | 'transparency' | 'roughness' | 'glossiness' | 'metalness';
  /** The other half of a `roughness` or `glossiness` map, laid out as that is. */
  metalness?: Pick<SourceMap, 'image' | 'channel'>;
}

/** What a model file says about one of its materials, in terms of the standard inputs. */
export interface SourceMaterial {
  name: string;
  /** Among a glTF file's materials. */
  index?: number;
  values: Partial<Record<InputName, Value>>;
  maps: Partial<Record<ModelMapName, SourceMap>>;
  /** The file has no word for `alphaMode`, so its images decide once they have loaded. */
  impliesAlphaMode?: boolean;
  /** They have left it opaque, although its colour map is half transparent. */
  hasUnusedAlpha?: boolean;
  /** What Celadon 0.1 read in place of some of `values`. Projects of that time keep it. Undefined is the default. */
  formerValues?: SourceMaterial['values'];
  ownShading?: OwnShading;
}

/** A shading model that a material names. For a shader that asks, its values and maps go over the material's. */
export interface OwnShading extends Pick<SourceMaterial, 'values' | 'maps'> {
  name: ShadingModel;
  /** MToon's, by the specification's names. */
  properties?: Values;
}

export function holding(holds: SourceMap['holds'], map?: SourceMap): SourceMap | undefined {
  return map && { ...map, holds };
}

/** Toon glass has no refraction, so transmission becomes transparency, with a quarter always left. */
export function opacityOfGlass(transmission: number): number {
  return 1 - 0.75 * transmission;
}

/** As KHR_texture_transform has it: scale, then rotate by radians, then offset. */
export function uvTransform({
  offset = [0, 0],
  scale = [1, 1],
  rotation = 0,
}: {
  offset?: number[];
  scale?: number[];
  rotation?: number;
}): Matrix3 {
  // The angle is negated because v points down.
  return new Matrix3()
    .makeTranslation(offset[0], offset[1])
    .multiply(new Matrix3().makeRotation(-rotation))
    .multiply(new Matrix3().makeScale(scale[0], scale[1]));
}
