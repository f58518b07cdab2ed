import { screenItem, screenMaterial } from '../gpu/full-screen';
import { setUniforms } from '../gpu/material';
import { partItems } from '../scene/part-items';
import type { Scenery } from '../scene/scenery';
import type { Defines } from '../shading/assemble';
import { solidState } from '../shading/render-state';
import type { ShadedMaterial } from '../shading/shaded-material';
import { drawsHull, hullDefines } from '../shading/surface';
import type { Technique } from '../shading/technique';
import guestGeometry from './guest-geometry.glsl?raw';
import type { Guests } from './guests';
import { CLEAR, type Pass } from './pass';
import { GEOMETRY, GEOMETRY_WITH_HULLS, shadowInput } from './scene-inputs';

/** Up to this many pixels, depth and normals are drawn at twice the size, which gives outlines smooth edges. */
const MAX_SUPERSAMPLED_PIXELS = 2560 * 1440;
/** Larger numbers would take too much precision from the normal that they are stored with. */
const MAX_MATERIAL_ID = 1023;
const GUEST_DEPTH = 'guest depth';

const scale: Pass['scale'] = ({ width, height }) => (width * height <= MAX_SUPERSAMPLED_PIXELS ? 2 : 1);

const SURFACES: Technique = {
  name: 'geometry',
  plan(material) {
    if (material.isLate) return [];
    const recipe = material.recipe({ fragment: material.coverageFragment, defines: definesFor(material) });
    return [{ recipe, state: solidState(material.state.cull) }];
  },
};

const WITH_HULLS: Technique = {
  name: 'geometry with hulls',
  plan(material) {
    if (material.isLate || !drawsHull(material)) return SURFACES.plan(material);
    const { code, variant } = material;
    const fragment = variant.needs('shadeHull').discards ? { code, entry: 'shadeHull' } : undefined;
    const recipe = material.recipe({ fragment, defines: { ...definesFor(material), ...hullDefines(material) } });
    return [...SURFACES.plan(material), { recipe: { ...recipe, vertex: code }, state: solidState('front') }];
  },
};

function definesFor(material: ShadedMaterial): Defines {
  return { CELADON_GEOMETRY: true, CELADON_IS_FOREGROUND: material.code.switches.FOREGROUND };
}

/** The solid surfaces' depth, normal, role, material and share of the main light, as `scenePoint` reads them. */
export function geometryPass(scenery: Scenery, guests: Guests, output = GEOMETRY): Pass {
  const hasGuests = guests.occluders.length > 0;
  const technique = output === GEOMETRY_WITH_HULLS ? WITH_HULLS : SURFACES;
  return {
    output,
    inputs: { ...shadowInput(scenery), ...(hasGuests && { guests: GUEST_DEPTH }) },
    target: 'numbers',
    scale,
    technique,
    draw({ camera, inputs, keep, clear, draw }) {
      clear(CLEAR);
      numberMaterials(scenery, technique);
      draw(partItems(scenery.stage.batches, technique, camera));
      if (!hasGuests) return;
      const item = screenItem(
        keep('guest geometry', () => screenMaterial(guestGeometry)),
        { depthTest: true },
      );
      draw([item], { guestDepth: inputs.guests.depth, clipToView: camera.projectionMatrixInverse });
    },
  };
}

/** A material keeps one number across its batches, so that no border falls between two meshes that wear it. */
function numberMaterials({ stage }: Scenery, technique: Technique): void {
  const byMaterial = Map.groupBy(stage.batches, ({ setup }) => `${setup.modelId}/${setup.name}`);
  for (const [index, batches] of [...byMaterial.values()].entries()) {
    const values = { celadon_materialId: 1 + (index % MAX_MATERIAL_ID) };
    for (const { material } of batches.flatMap((batch) => batch.draws(technique)))
      setUniforms(material.uniforms, values);
  }
}

/** Only their own programs know what a game's materials cover. */
export function guestDepthPass({ occluders }: Guests): Pass {
  return {
    output: GUEST_DEPTH,
    inputs: {},
    target: 'depth',
    scale,
    draw({ clear, draw }) {
      clear(CLEAR);
      draw(occluders);
    },
  };
}
