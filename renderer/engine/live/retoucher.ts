import type { Patch } from '../gpu/clear-patches';
import type { DrawItem, GuestItem } from '../gpu/draw-list';
import { Targets } from '../gpu/targets';
import type { Painter } from '../passes/painter';
import type { Pass } from '../passes/pass';
import { GEOMETRY, GEOMETRY_WITH_HULLS } from '../passes/scene-inputs';
import { lendTargets } from '../passes/schedule';
import type { Frame } from '../scene/camera';
import type { PartItem } from '../scene/part-items';
import { SURFACE } from '../shading/surface';
import type { World } from '../world';
import { Footprints } from './footprints';
import { recolored, sceneStateOf, type SceneState } from './scene-state';

interface Painted {
  state: SceneState;
  /** The scene's pictures that are still in their targets, with the name of each target. */
  held: Map<string, string>;
  footprints?: Footprints;
}

/** One frame, ready to be drawn. */
export interface Job {
  /** Whether it needs only part of the surfaces, or none. */
  isSmall: boolean;
  paint(): void;
}

/** Paints frames into the same targets, and can leave what is still right there. The result is the same to the bit. */
export class Retoucher {
  readonly targets = new Targets();
  private last?: Painted;

  constructor(
    private readonly world: World,
    private readonly painter: Painter,
  ) {}

  /** Call when something else uses the targets. */
  forget(): void {
    this.last = undefined;
  }

  release(): void {
    this.forget();
    this.targets.release();
  }

  plan(passes: Pass[], frame: Frame, mayReuse: boolean): Job {
    const { world, targets, last } = this;
    const now: Painted = { state: sceneStateOf(world, frame), held: new Map() };
    const surfaces = world.view.isOn ? [] : surfacePasses(passes);
    const lent = lendTargets(passes, frame);
    const geometries = passes.filter(({ output }) => output === GEOMETRY || output === GEOMETRY_WITH_HULLS);
    for (const own of [surfaces, ...geometries.map((pass) => [pass])]) {
      const users = passes.filter(({ output }) => own.length > 0 && lent.get(output) === lent.get(own[0].output));
      if (users.length === own.length) for (const { output } of own) now.held.set(output, lent.get(output)!);
    }

    const changed = mayReuse && last && recolored(last.state, now.state);
    let isSmall = false;
    if (changed) {
      const isHeld = ({ output }: Pass): boolean =>
        now.held.has(output) && now.held.get(output) === last.held.get(output);
      const footprints = (now.footprints = last.footprints ?? new Footprints(frame, world.stage.bounds));
      const patches = footprints.patchesOver(changed.flatMap(({ setup }) => setup.parts));
      isSmall = surfaces.length > 0 && surfaces.every(isHeld) && (patches.length === 0 || this.allTestDepth());
      passes = passes.map((pass) => {
        if (geometries.includes(pass) && isHeld(pass)) return skipped(pass);
        if (!isSmall || !surfaces.includes(pass)) return pass;
        return patches.length > 0 ? within(pass, patches, footprints) : skipped(pass);
      });
    }
    return {
      isSmall,
      paint: () => {
        this.forget();
        this.painter.paint(passes, { frame, targets });
        this.last = now;
      },
    };
  }

  /** Only the depth test keeps a draw inside the patches. */
  private allTestDepth(): boolean {
    return this.world.stage.batches.every((batch) =>
      batch.draws(SURFACE).every(({ state }) => state.depthTest === 'on'),
    );
  }
}

/** The solids' pass and those that draw over it. None if a pass between them takes their picture, which is then gone. */
function surfacePasses(passes: Pass[]): Pass[] {
  const first = passes.findIndex(({ technique }) => technique === SURFACE);
  // An effect may paint the whole picture without reading the scene.
  if (first < 0) return [];
  const isOver = ({ target }: Pass): boolean => typeof target === 'object';
  const over = passes.slice(first + 1, passes.findLastIndex(isOver) + 1);
  return over.every(isOver) ? [passes[first], ...over] : [];
}

function skipped(pass: Pass): Pass {
  return { ...pass, draw: () => undefined };
}

function within(pass: Pass, patches: Patch[], footprints: Footprints): Pass {
  function mayShow(item: DrawItem | GuestItem): boolean {
    const { part, draw } = item as Partial<PartItem>;
    // A vertex stage of the shader's own can put a part anywhere.
    return !part || !draw || draw.isLate || Boolean(draw.recipe.vertex) || footprints.touches(part, patches);
  }
  return {
    ...pass,
    draw: (context) =>
      pass.draw({
        ...context,
        clear: (color) => context.clear(color, patches),
        draw: (items, values) => context.draw(items.filter(mayShow), values),
      }),
  };
}
