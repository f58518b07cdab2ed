import type { CleanPlan } from '#shared/ao/clean-patch';
import type { OcclusionMap, Rect } from '#shared/ao/map';
import type { MapNoise } from '#shared/ao/map-noise';

/** What a worker can be asked, and what it answers. Every map-sized array is shared memory, so none is copied. */
export interface Jobs {
  survey: { input: { map: OcclusionMap; tile: Rect; traits: Uint8Array }; result: void };
  measure: { input: { map: OcclusionMap }; result: MapNoise };
  clean: {
    input: { kernels: Uint8Array; map: OcclusionMap; tile: Rect; plan: CleanPlan; output: Float32Array };
    result: void;
  };
  fillGutter: { input: { map: OcclusionMap }; result: void };
}

export type JobMessage = { [Kind in keyof Jobs]: { kind: Kind; input: Jobs[Kind]['input'] } }[keyof Jobs];
