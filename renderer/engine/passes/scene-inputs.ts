import type { Scenery } from '../scene/scenery';
import type { Draw } from '../shading/draws';
import type { Technique } from '../shading/technique';
import type { Pass } from './pass';

/** The pictures that every frame offers. */
export const SHADOW = 'shadow';
export const LAMP_SHADOW = 'lamp shadow';
export const GEOMETRY = 'geometry';
export const GEOMETRY_WITH_HULLS = 'geometry with hulls';

export function shadowInput({ project }: Scenery): Pass['inputs'] {
  return project.sun.shadows ? { celadon_shadowMap: SHADOW } : {};
}

/** The draws of a technique that have something visible to draw. */
export function visibleDraws({ stage }: Scenery, technique: Technique): Draw[] {
  const draws: Draw[] = [];
  for (const batch of stage.batches) if (batch.setup.parts.length > 0) draws.push(...batch.draws(technique));
  return draws;
}

/** What a pass must state to give these draws all that they read. `behind` names the picture of the solid scene. */
export function inputsFor(draws: Draw[], behind?: string): Pick<Pass, 'inputs' | 'reach'> {
  const reads = draws.filter(({ reads }) => reads).map(({ reads }) => reads!);
  const inputs: Pass['inputs'] = {};
  if (draws.some(({ recipe }) => recipe.defines.CELADON_SHADOWS)) inputs.celadon_shadowMap = SHADOW;
  if (draws.some(({ recipe }) => recipe.defines.CELADON_LAMP_SHADOWS)) inputs.celadon_lampShadowMap = LAMP_SHADOW;
  if (reads.some(({ geometry }) => geometry)) inputs.celadon_geometry = GEOMETRY;
  if (behind && reads.some(({ color }) => color)) inputs.celadon_picture = behind;
  return { inputs, reach: (size) => Math.max(0, ...reads.map(({ reach }) => reach(size))) };
}
