import type { MaterialAddress } from '#shared/document/project';
import { usePresets } from '../stores/presets';

const PRESET_TYPE = 'application/x-celadon-preset';

export function startPresetDrag(event: DragEvent, reference: string): void {
  event.dataTransfer!.setData(PRESET_TYPE, reference);
  usePresets().preview();
}

/** Applies a dragged preset. Other drops go on to the window. */
export function dropPreset(event: DragEvent, findTargets: () => MaterialAddress[]): void {
  const presets = usePresets();
  const entry = presets.find(event.dataTransfer?.getData(PRESET_TYPE));
  const targets = entry ? findTargets() : [];
  if (entry && targets.length > 0) presets.apply(entry, targets);
}
