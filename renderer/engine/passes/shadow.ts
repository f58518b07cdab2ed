import { Matrix3, Vector3 } from 'three';
import type { Scenery } from '../scene/scenery';
import { draftSide, focusOf, groupExtent, LightView, MAX_LEVELS, texelOf } from '../scene/shadow-levels';
import type { Guests } from './guests';
import type { Pass, PassContext, Picture } from './pass';
import { SHADOW } from './scene-inputs';
import { KeptShadows, ShadowAtlas } from './shadow-atlas';
import { Casters, castingTechnique, type Caster } from './shadow-casters';

const SIDE = 4096;
/** The share of the casters' size by which a lookup rises past the terminator. */
const WRAP = 0.55;

/** Whatever is less than half opaque casts no shadow. */
const technique = castingTechnique('shadow', () => 0.5);

/** The main light's shadow. A level is redrawn only when the casters, the light or its place change. */
export function shadowPass(scenery: Scenery, guests: Guests): Pass {
  return {
    output: SHADOW,
    inputs: {},
    target: 'own',
    technique,
    draw: (context) => context.keep('sun shadow', () => new SunShadow(scenery)).update(guests, context),
  };
}

class SunShadow extends KeptShadows {
  private readonly casters = new Casters(technique);
  private seen?: { key: string; view: LightView<Caster> };

  constructor(private readonly scenery: Scenery) {
    super();
  }

  get isUnwanted(): boolean {
    return !this.scenery.project.sun.shadows;
  }

  update(guests: Guests, context: PassContext): Picture {
    const { casters } = this;
    const { stage, project } = this.scenery;
    casters.update(stage, guests, context.values);
    const key = `${casters.revision} ${project.sun.direction}`;
    if (this.seen?.key !== key)
      this.seen = { key, view: new LightView(casters.all, project.sun.direction, stage.origin) };
    const { view } = this.seen;

    const focus = focusOf(context.frame, casters.all);
    const levels = view.levelsFor(focus);
    const keysAt = (side: number): string[] =>
      levels.map(({ box, casters: { length } }) => JSON.stringify([key, box, length, side]));
    const mustDraft = context.frame.isDraft && !this.atlas?.holdsAny(keysAt(SIDE));
    const side = mustDraft ? draftSide(levels[0].box, focus, context.frame) : SIDE;
    const keys = keysAt(side);
    const atlas = this.atlasFor(keys);
    const cells = atlas.assign(keys, context);
    for (const [index, { box, casters: inside }] of levels.entries()) {
      if (cells[index].isDrawn) continue;
      const camera = view.cameraFor(box);
      atlas.draw({ ...cells[index], side }, camera, casters.itemsOf(inside, camera), context);
    }

    const forEachLevel = (numbers: (level: (typeof levels)[number], index: number) => number[]): Float32Array =>
      new Float32Array(
        Array.from({ length: MAX_LEVELS }, (_, at) => (levels[at] ? numbers(levels[at], at) : [0, 0, 0, 0])).flat(),
      );
    const { x, y } = focus.point.clone().applyMatrix4(view.toLight);
    // As in sun-shadow.glsl.
    const values = {
      celadon_sunAxes: new Matrix3().setFromMatrix4(view.toLight),
      celadon_shadowFocus: [x, y, WRAP * groupExtent(casters.all, focus.point)],
      celadon_shadowTexel: atlas.texel,
      celadon_shadowLevels: levels.length,
      celadon_shadowStarts: forEachLevel(({ box: { min, max }, reach }) => [min.x, min.y, max.z, 1 / reach]),
      celadon_shadowScales: forEachLevel(({ box }) => [
        ...new Vector3(side, side, -1).divide(box.getSize(new Vector3())),
        texelOf(box, side, atlas.depthBits),
      ]),
      celadon_shadowCells: forEachLevel(({ weight }, at) => [cells[at].x, cells[at].y, side, weight]),
    };
    return { texture: atlas.texture, values };
  }

  /** A larger one than is needed stays while it saves a redraw. One level is seldom deep, so 16 bits do for it. */
  private atlasFor(keys: string[]): ShadowAtlas {
    const cells = keys.length > 2 ? MAX_LEVELS : keys.length;
    const { atlas } = this;
    if (atlas && (atlas.cells === cells || (atlas.cells > cells && atlas.holdsAny(keys)))) return atlas;
    atlas?.dispose();
    return (this.atlas = new ShadowAtlas(cells, { width: SIDE, height: SIDE }, cells > 1 ? 24 : 16));
  }
}
