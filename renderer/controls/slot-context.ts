import { isFilled, type ModelMapName, type TextureValue } from '#shared/document/values';
import { toLabel } from '#shared/shader/parameters';
import { STANDARD_INPUTS, type MapName } from '#shared/shader/standard-inputs';
import type { ImageAddress } from '../engine/scene-queries';

/** What the model that wears a material can put in its slots. */
export interface ModelImages {
  modelId: string;
  names: string[];
  /** What the model's own material has in each map. */
  maps: Partial<Record<ModelMapName, ImageAddress>>;
}

/** What a texture field can offer beyond a file. */
export interface SlotContext {
  /** How the shader reads the slot. With plain `texture`, neither transform nor channel applies. */
  reads?: 'uvSet' | 'coordinates';
  /** Only a material has a model and derived images. A graph's default has no one model. */
  isInMaterial: boolean;
  model?: ModelImages;
  /** The standard input that the slot is. */
  input?: MapName;
}

export function modelMapLabel(map: ModelMapName): string {
  return STANDARD_INPUTS.find(({ name }) => name === map)?.label ?? toLabel(map);
}

/** Nothing where the slot is empty, or names an image that the model lacks. */
export function addressOf({ file, embedded, modelMap }: TextureValue, model?: ModelImages): ImageAddress | undefined {
  if (file || !model) return file ?? undefined;
  if (embedded) return model.names.includes(embedded) ? { modelId: model.modelId, image: embedded } : undefined;
  return modelMap && model.maps[modelMap];
}

export function isShown(value: TextureValue, model?: ModelImages): boolean {
  return model ? addressOf(value, model) !== undefined : isFilled(value);
}

/** Another image, read in the same way. */
export function withImage(
  value: TextureValue,
  image: Pick<TextureValue, 'file' | 'embedded' | 'modelMap'>,
): TextureValue {
  return changed(value, { embedded: undefined, modelMap: undefined, ...image });
}

/** `undefined` takes a field away. */
export function changed(value: TextureValue, change: Partial<TextureValue>): TextureValue {
  return Object.fromEntries(
    Object.entries({ ...value, ...change }).filter(([, field]) => field !== undefined),
  ) as TextureValue;
}
