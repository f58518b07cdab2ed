import { isSameValue, type Values } from '#shared/document/values';
import { MOVE_UV } from '#shared/shader/host-api';
import { isSameList } from '../assets/same-list';
import type { Frame } from '../scene/camera';
import type { Batch } from '../shading/batch';
import type { Draw } from '../shading/draws';
import type { ShadedMaterial } from '../shading/shaded-material';
import { SURFACE } from '../shading/surface';
import type { World } from '../world';

/** All that the scene's picture depends on, before any post effect. */
export interface SceneState {
  /** Everything but the materials, to be compared by identity. */
  basis: unknown[];
  worn: { batch: Batch; material: ShadedMaterial; draws: Draw[] }[];
}

/** Poses the stage. */
export function sceneStateOf({ stage, project, wanted, context }: World, frame: Frame): SceneState {
  stage.pose(frame.time);
  // The arrangement and the batches hold all that the models and the looks decide.
  const rest = {
    ...wanted,
    ...project,
    project: undefined,
    models: undefined,
    defaultLook: undefined,
    post: undefined,
  };
  return {
    basis: [context.revision, stage.arrangement, JSON.stringify(frame), ...Object.values(rest), ...stage.batches],
    worn: stage.batches.map((batch) => ({ batch, material: batch.material, draws: batch.draws(SURFACE) })),
  };
}

/** The batches whose surfaces have other colours. Nothing if more than that may differ: a shape, a shadow, a hull. */
export function recolored(before: SceneState, now: SceneState): Batch[] | undefined {
  if (!isSameList(before.basis, now.basis)) return undefined;
  const changed = now.worn.map((one, at) => [before.worn[at], one]).filter(([a, b]) => a.material !== b.material);
  const isOnlyColor = changed.every(([a, b]) => {
    const [earlier, later] = [a, b].map(({ draws }) => draws.map(({ program }) => program));
    return isSameList(earlier, later) && differsOnlyInColor(a.material, b.material);
  });
  return isOnlyColor ? changed.map(([{ batch }]) => batch) : undefined;
}

function differsOnlyInColor(before: ShadedMaterial, now: ShadedMaterial): boolean {
  if (before.variant !== now.variant || now.displaces || now.shapesCoverage) return false;
  const hasHull = now.variant.functions.has('hull');
  const inputs = changedNames(before.inputs.values, now.inputs.values);
  if (inputs.some((name) => name !== 'baseColor' || hasHull || now.usesAlpha)) return false;
  // A hull has no known bounds, and moved UVs reach the normals that post effects read.
  const code = now.variant.linesFor('hull', 'shadeHull', MOVE_UV).join(' ');
  const words = new Set(code.split(/\W+/));
  return !changedNames(before.bound.values, now.bound.values).some((name) => words.has(name));
}

function changedNames(before: Values, now: Values): string[] {
  return Object.keys(now).filter((name) => before[name] !== now[name] && !isSameValue(before[name], now[name]));
}
