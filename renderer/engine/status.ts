import type { ModelSummary } from '#shared/model/summary';
import type { Problem } from '#shared/problem';
import type { ShaderDefinition } from '#shared/shader/definition';
import { summaryAsRead } from './model-summary';
import { Image } from './assets/textures/image';
import type { DerivedSummary } from './assets/derived/derived-images';
import type { World } from './world';

export interface OcclusionSummary extends Pick<DerivedSummary, 'name' | 'file' | 'channel' | 'users' | 'progress'> {
  raw: Image;
  /** Absent while off, or not yet made. */
  clean?: Image;
  uvs?: Float32Array<ArrayBuffer>;
}

/** What the engine has learnt from the document's files, as plain data. */
export interface EngineStatus {
  isBusy: boolean;
  problems: Problem[];
  /** By id, for those that have loaded. */
  models: Map<string, ModelSummary>;
  /** By `shaderKey`. */
  shaders: Map<string, ShaderDefinition>;
  /** Those that come from each material's shader and inputs, by `materialKey`. */
  tags: Map<string, Record<string, string>>;
  publishedValues: string[];
  occlusionMaps: OcclusionSummary[];
  /** A face shadow map that is being made: the name of a mask, and how far it is from 0 to 1. */
  faceShadow?: Pick<DerivedSummary, 'name' | 'progress'>;
  usesTime: boolean;
}

export const materialKey = (modelId: string, name: string): string => JSON.stringify([modelId, name]);

export function statusOf(world: World): EngineStatus {
  const { batches, models } = world.stage;
  const published = batches.flatMap(({ material }) => material.variant.published);
  return {
    isBusy: !world.isSettled,
    problems: world.problems,
    models: new Map(models.map(({ model, loaded }) => [model.id, summaryAsRead(loaded, model, world.context.assets)])),
    shaders: world.context.versions.shown,
    tags: new Map(batches.map(({ setup, material }) => [materialKey(setup.modelId, setup.name), material.tags])),
    publishedValues: [...new Set(published.map(({ name }) => name))],
    occlusionMaps: world.context.assets.derived.summaries.flatMap(({ source, result, job, ...rest }) =>
      job.recipe === 'cleanOcclusion' ? [{ ...rest, raw: source, clean: result, uvs: job.uvs }] : [],
    ),
    faceShadow: world.context.assets.derived.summaries.find(
      ({ job, progress }) => job.recipe === 'faceShadow' && progress !== undefined,
    ),
    usesTime: world.usesTime,
  };
}

export function textureBytesOf({ context, stage }: World): number {
  const onDisk = context.assets.cache.inUse.map(({ value }) => value).filter((value) => value instanceof Image);
  return [...onDisk, ...stage.models.flatMap(({ loaded }) => loaded.images)].reduce(
    (sum, { memory }) => sum + memory,
    0,
  );
}
