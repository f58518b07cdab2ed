import { variantOf, type Needs } from '../../shader/variant';
import { veilsRole } from '../../shader/veil';
import { inkLosses } from '../ink-losses';
import { present } from '../present';
import type { ExportedEffect, ExportedLamp, ExportedMaterial, ExportedScene, Loss } from '../scene';
import { transparencyLosses, veilLosses } from '../transparency-losses';

/** What Unity will draw differently, for each material and effect and for the scene. */
export function lossesOf(scene: ExportedScene): Loss[] {
  const { materials, effects, lamps, sun, ambient, floorShadowHeight, time } = scene;
  const sideways = [0, 1, 2, 6, 7, 8].map((at) => Math.abs(ambient.slope[at]));
  const isSkyUneven = Math.max(...sideways) > 0.02 * Math.max(...ambient.mean);
  return [
    ...materials.map((material) => ({ subject: material.label, lost: materialLosses(material, effects) })),
    ...effects.map((effect) => ({ subject: effect.label, lost: effectLosses(effect) })),
    {
      subject: 'The sun',
      lost: present({ "the studio's shadow filter, in whose place URP's own shadows fall": sun.shadows }),
    },
    ...lamps.map((lamp) => ({ subject: lamp.label, lost: lampLosses(lamp) })),
    { subject: 'The sky', lost: present({ "its light's change from side to side": isSkyUneven }) },
    {
      subject: 'The scene',
      lost: present({
        'the floor shadow': floorShadowHeight !== undefined,
        'its moment in time, since Unity starts at 0': time > 0,
      }),
    },
  ].filter(({ lost }) => lost.length > 0);
}

function materialLosses(material: ExportedMaterial, effects: ExportedEffect[]): string[] {
  const { shader, switches, mesh, isLate, hasHull, state } = material;
  const variant = variantOf(shader, switches);
  const needs = variant.needs();
  return present({
    'its wires': variant.functions.has('shadeWire'),
    'its outline, which URP draws only on solid surfaces': hasHull && state.blend !== 'off',
    'the right depth of fog on its outline': hasHull && !isLate && effects.some((one) => veilsRole(one, material.role)),
    'all but the four strongest bones of each vertex': mesh.eightBones,
    'objectAxes that turn with the bones': mesh.skinned && needs.fields.has('objectAxes'),
    "the scene's colour until Opaque Texture is on in the URP asset": needs.sceneColor,
    "the scene's depth and normals until a renderer feature asks URP for them": needs.sceneGeometry,
    "the scene's depth and normals wherever URP draws them after the solid surfaces": needs.sceneGeometry && !isLate,
    ...geometryLosses(needs),
  }).concat(transparencyLosses(material, true), veilLosses(material, effects));
}

function effectLosses({ shader, switches }: ExportedEffect): string[] {
  return present(geometryLosses(variantOf(shader, switches).needs()));
}

function lampLosses({ type, shadows, layers }: ExportedLamp): string[] {
  return present({
    'its shadow, which URP draws for only one directional light': shadows && type === 'directional',
    'its shadow until additional lights cast shadows in the URP asset': shadows && type !== 'directional',
    [`its keeping to the ${layers}`]: layers !== 'all',
  });
}

function geometryLosses(needs: Needs): Record<string, boolean> {
  return {
    'the cast shadows and normal maps in ScenePoint.light': needs.sceneGeometry && needs.fields.has('light'),
    ...inkLosses(needs),
  };
}
