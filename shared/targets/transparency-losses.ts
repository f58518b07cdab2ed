import { veilsRole } from '../shader/veil';
import type { ExportedEffect, ExportedMaterial } from './scene';

export function hasSmoothCutout({ alphaMode, smoothCutout }: ExportedMaterial['inputs']): boolean {
  return alphaMode === 'cutout' && smoothCutout === true;
}

/**
 * Both engines blend a mesh's triangles in the order of its file. Godot's alpha to coverage would move a cutout among the
 * transparent surfaces, out of reach of fog, ink and `sceneColor`, so only URP smooths the solid ones.
 */
export function transparencyLosses({ inputs, state, isLate }: ExportedMaterial, smoothsSolids = false): string[] {
  return [
    ...(hasSmoothCutout(inputs) && (isLate || !smoothsSolids) ? ["its cutout's smooth edges"] : []),
    ...(state.blend === 'alpha' && inputs.sortLayers ? ['the sorting of its triangles'] : []),
  ];
}

/** An engine's material cannot know whether the camera has the effect, nor its values. */
export function veilLosses({ isLate, role }: ExportedMaterial, effects: ExportedEffect[]): string[] {
  return effects.flatMap((effect) => (isLate && veilsRole(effect, role) ? `the effect "${effect.label}"` : []));
}
