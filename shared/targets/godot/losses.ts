// What Godot draws differently, as noun phrases. What holds for every look is in docs/godot.md.
import { MOVE_SHADOW } from '../../shader/host-api';
import { variantOf, type Needs } from '../../shader/variant';
import { inkLosses } from '../ink-losses';
import { present } from '../present';
import type { ExportedEffect, ExportedLamp, ExportedMaterial, ExportedScene } from '../scene';
import { transparencyLosses, veilLosses } from '../transparency-losses';
import { hasFloorShadow } from './main-scene';
import { hasEarlyEffect } from './material-passes';

export function materialLosses(material: ExportedMaterial, effects: ExportedEffect[]): string[] {
  const { shader, switches, state, mesh, maps, isLate, hasHull } = material;
  const variant = variantOf(shader, switches);
  const needs = variant.needs();
  const { fields, hostNames, sceneColor, sceneGeometry, discards } = needs;
  const isUnderEffects = sceneGeometry && !isLate && hasEarlyEffect(effects);
  const isDeformed = mesh.skinned || mesh.morphed;
  return present({
    'the turning of objectAxes with the bones': mesh.skinned && fields.has('objectAxes'),
    "the studio's numbers in gl_VertexID": hostNames.has('gl_VertexID'),
    'the shadows that fall on it': state.blend === 'multiply' && hostNames.has('mainLight'),
    "lamps' shadows where it moves the sun's lookup far, as on a face":
      variant.functions.has(MOVE_SHADOW) && needs.head && needs.lights,
    ...geometryLosses(needs),
    "the holes in its shadow and in the scene's depth": discards && (sceneColor || sceneGeometry),
    'the exact strength of ink and fog over its rim': isUnderEffects,
    'fog and other early effects in Mobile': isUnderEffects && material.inputs.inkWeight === 0,
    // That renderer does not hand a mesh's tangents to its skinning and morphing.
    'its outline at hard edges in Compatibility': isDeformed && hasHull && !shader.hasPlainHull,
    "its normal map's directions in Compatibility": isDeformed && mesh.tangents && Boolean(maps.normalMap),
    'its wires in Compatibility': variant.functions.has('shadeWire') && !hasHull,
    'exact blending over other transparent surfaces in Compatibility': state.blend !== 'off',
  }).concat(transparencyLosses(material), veilLosses(material, effects));
}

export function effectLosses({ shader, switches, layers, placement }: ExportedEffect, scene: ExportedScene): string[] {
  const needs = variantOf(shader, switches).needs();
  return present({
    'everything in Compatibility': true,
    'its layers in Mobile': layers !== 'all',
    'its work on the floor shadow': hasFloorShadow(scene) && placement === 'beforeTransparent',
    'smooth lines without MSAA': needs.sceneGeometry,
    ...geometryLosses(needs),
  });
}

/** As many as lamp_shadows.gdshaderinc can note in half floats. */
const SHADOWED_IN_MOBILE = 4;

export function lampLosses({ shadows, type }: ExportedLamp, index: number, { sun }: ExportedScene): string[] {
  return present({
    'its shadow in Compatibility': shadows,
    'its shadow in Mobile': shadows && (index >= SHADOWED_IN_MOBILE || (type === 'directional' && !sun.shadows)),
  });
}

function geometryLosses(needs: Needs): Record<string, boolean> {
  const { sceneGeometry, fields, hostNames } = needs;
  return {
    ...inkLosses(needs),
    'cast shadows in ScenePoint.light': sceneGeometry && fields.has('light'),
    'smooth scene normals outside Forward+': sceneGeometry && (fields.has('normal') || hostNames.has('sceneNormal')),
    'ink weights other than 0, 0.5 and 1': sceneGeometry && fields.has('inkWeight'),
    "each material's Ink weight and Ink inside outside Forward+":
      sceneGeometry && (fields.has('inkWeight') || fields.has('inkInside')),
    'isForeground outside Forward+': sceneGeometry && fields.has('isForeground'),
  };
}
