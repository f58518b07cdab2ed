import { LayerSorter } from '../scene/layer-sorter';
import { partItems } from '../scene/part-items';
import type { Scenery } from '../scene/scenery';
import type { Draw } from '../shading/draws';
import { SURFACE } from '../shading/surface';
import { withLateGuests, type Guests } from './guests';
import type { Pass } from './pass';
import { inputsFor, visibleDraws } from './scene-inputs';

interface LateOptions {
  over: string;
  /** A copy of the picture that they go over. */
  behind: string;
  guests: Guests;
  /** Whether that picture has been through the early effects. */
  isVeiled: boolean;
}

/** The surfaces that are blended or that read the scene's colour. */
export function latePass(scenery: Scenery, output: string, { over, behind, guests, isVeiled }: LateOptions): Pass {
  return {
    output,
    ...inputsFor(lateDraws(scenery), behind),
    target: { over },
    technique: SURFACE,
    draw({ camera, keep, draw }) {
      const items = partItems(scenery.stage.batches, SURFACE, camera, (_, __, { isLate }) => isLate);
      const sorter = keep('layer sorter', () => new LayerSorter());
      draw(withLateGuests(sorter.sort(items, camera, scenery.stage.arrangement), guests), {
        celadon_isVeiled: isVeiled,
      });
    },
  };
}

export function lateDraws(scenery: Scenery): Draw[] {
  return visibleDraws(scenery, SURFACE).filter(({ isLate }) => isLate);
}
