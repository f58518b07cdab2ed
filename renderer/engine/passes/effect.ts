import { passUniform } from '#shared/shader/definition';
import { VEIL } from '#shared/shader/host-api';
import { variantOf } from '#shared/shader/variant';
import { screenItem } from '../gpu/full-screen';
import type { Scenery } from '../scene/scenery';
import type { ScreenEffect } from '../shading/screen-effect';
import { drawsHull } from '../shading/surface';
import type { Pass } from './pass';
import { GEOMETRY, GEOMETRY_WITH_HULLS } from './scene-inputs';

/** What a pass reads from itself or from a later one. */
const NOT_YET_DRAWN = { picture: null, window: [0, 0, 1, 1] };

/** A post file as passes, from the picture `source` to the picture `output`. */
export function effectPasses(
  { stage }: Scenery,
  { shader, bound, steps }: ScreenEffect,
  output: string,
  source: string,
): Pass[] {
  // Lines are drawn around surfaces, but fog lies on an outline too.
  const seesHulls =
    variantOf(shader, bound.switches).functions.has(VEIL) && stage.batches.some(({ material }) => drawsHull(material));
  const uniforms = steps.flatMap(({ pass }) => (pass ? passUniform(pass) : []));
  return steps.map(({ pass, reads, readsPasses, material }) => ({
    output: pass ? `${output}/${pass.name}` : output,
    inputs: {
      ...(reads.color && { celadon_picture: source }),
      ...(reads.geometry && { celadon_geometry: seesHulls ? GEOMETRY_WITH_HULLS : GEOMETRY }),
      ...Object.fromEntries(readsPasses.map((one) => [passUniform(one), `${output}/${one.name}`])),
    },
    target: 'color',
    scale: ({ height }) => (pass?.height ? Math.min(pass.height / height, 1) : (pass?.scale ?? 1)),
    reach: reads.reach,
    file: shader.path,
    draw({ inputs, draw }) {
      const structs = uniforms.map((name) => {
        const input = inputs[name];
        return [name, input ? { picture: input.texture, window: input.window } : NOT_YET_DRAWN];
      });
      draw([screenItem(material)], Object.fromEntries(structs));
    },
  }));
}
