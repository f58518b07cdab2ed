import type { Model } from '#shared/document/project';
import { mapHumanoid } from '#shared/model/humanoid';
import type { MaterialSummary, ModelSummary } from '#shared/model/summary';
import type { MapName } from '#shared/shader/standard-inputs';
import type { Assets } from './assets/assets';
import { hasChangedSinceFormer, materialFor } from './assets/maps/material-for';
import { nameInFile } from './assets/models/collect-parts';
import { placeStaging } from './assets/models/collect-staging';
import type { LoadedModel } from './assets/models/loaded-model';
import { inOwnShading } from './assets/models/own-shading';
import { materialIn } from './assets/models/part';
import type { SourceMaterial } from './assets/models/source-material';
import { matrixOf } from './assets/models/transform';
import { isSameList } from './assets/same-list';
import { sourceValues } from './shading/inputs';

const summaries = new WeakMap<
  LoadedModel,
  { variant?: string; clips: unknown; placed: string; summary: ModelSummary }
>();
const readSummaries = new WeakMap<ModelSummary, { sources: unknown[]; summary: ModelSummary }>();

/** With its materials' inputs as they are drawn, which the project and the loaded images have a say in. */
export function summaryAsRead(loaded: LoadedModel, model: Model, assets: Assets): ModelSummary {
  const plain = summarize(loaded, model);
  const written = [...loaded.materials.values()];
  const sources = written.map((source) => materialFor(model, source, assets));
  if (isSameList(sources, written)) return plain;
  const earlier = readSummaries.get(plain);
  if (earlier && isSameList(earlier.sources, sources)) return earlier.summary;
  const summary = {
    ...plain,
    materials: plain.materials.map((material, at) => ({ ...material, inputs: sourceValues(sources[at]) })),
    hasFormerValues: model.formerMaterials && written.some(hasChangedSinceFormer),
  };
  readSummaries.set(plain, { sources, summary });
  return summary;
}

/** The same object for as long as it holds. */
export function summarize(loaded: LoadedModel, model: Model): ModelSummary {
  const { variant } = model;
  const { cameras, lights } = loaded.staging;
  const placed = cameras.length + lights.length > 0 ? String([model.position, model.rotation, model.scale]) : '';
  const earlier = summaries.get(loaded);
  const hasSameContents = earlier && earlier.variant === variant && earlier.clips === loaded.clips;
  if (hasSameContents && earlier.placed === placed) return earlier.summary;
  const contents = hasSameContents ? earlier.summary : contentsOf(loaded, variant);
  const summary = { ...contents, staging: placeStaging(loaded.staging, matrixOf(model)) };
  summaries.set(loaded, { variant, clips: loaded.clips, placed, summary });
  return summary;
}

function contentsOf(model: LoadedModel, variant?: string): Omit<ModelSummary, 'staging'> {
  const byObject = Map.groupBy(model.parts, ({ objectName }) => objectName);
  const byMaterial = Map.groupBy(model.parts, (part) => materialIn(part, variant).name);
  const { heads } = model;
  return {
    objects: [...byObject].map(([name, parts]) => ({
      name,
      center: model.centers.get(name)!.toArray(),
      materials: [...new Set(parts.map((part) => materialIn(part, variant).name))],
      defaultMaterials: [...new Set(parts.map(({ material }) => material.name))],
      hidden: parts.every(({ isHiddenInFile }) => isHiddenInFile),
      parts: parts.map((part) => ({
        material: materialIn(part, variant).name,
        source: part.source,
        hidden: part.isHiddenInFile || undefined,
      })),
    })),
    materials: [...model.materials.values()].map((source) => ({
      name: source.name,
      index: source.index,
      inputs: sourceValues(source),
      headShare: heads.isAnyNamed && !model.isLive ? heads.shareOn(byMaterial.get(source.name) ?? []) : undefined,
      ownShading: ownShadingOf(source),
      embeddedMaps: (Object.keys(source.maps) as MapName[]).filter(
        (name) => typeof source.maps[name]?.image === 'object',
      ),
    })),
    images: [...model.namedImages.keys()],
    clips: model.clips.map(({ name, duration }) => ({ name, duration })),
    isFigure: Boolean(model.poser.figure),
    isVrm: model.isVrm,
    expressions: model.poser.expressions.summaries,
    variants: model.variants,
    triangles: model.parts.reduce((sum, { triangles }) => sum + triangles, 0),
    radius: model.radius,
    facesBackwards: model.facesBackwards,
    humanoid: mapHumanoid(model.humanoid, nameInFile),
  };
}

function ownShadingOf(source: SourceMaterial): MaterialSummary['ownShading'] {
  if (!source.ownShading) return undefined;
  const [{ name, properties }, own] = [source.ownShading, inOwnShading(source)];
  const maps = Object.entries(own.maps).flatMap(([slot, map]) =>
    map ? [[slot, typeof map.image === 'string' ? map.image : null]] : [],
  );
  return { name, properties, inputs: sourceValues(own), maps: Object.fromEntries(maps) };
}
