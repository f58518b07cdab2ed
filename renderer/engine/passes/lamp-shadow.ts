import { Frustum, Matrix4, Vector3, type Box3, type Camera } from 'three';
import type { Light } from '#shared/document/project';
import { lampViews, roomyBox } from '../scene/lamp-views';
import { shownLights } from '../scene/lights';
import { seenFrom } from '../scene/origin';
import type { Scenery } from '../scene/scenery';
import { focusOf, LightView, texelOf, type Focus } from '../scene/shadow-levels';
import type { ShadedMaterial } from '../shading/shaded-material';
import type { Guests } from './guests';
import type { Pass, PassContext, Picture } from './pass';
import { LAMP_SHADOW } from './scene-inputs';
import { KeptShadows, ShadowAtlas, type Square } from './shadow-atlas';
import { Casters, castingTechnique, glows, type Caster } from './shadow-casters';

/** A lamp's cell holds six small squares, or a large one with perhaps a small one beside it. As in lamp-shadow.glsl. */
const [SMALL, LARGE] = [1024, 2048];
const CELL = { width: 3 * SMALL, height: LARGE };
const KINDS = { cube: 1, cone: 2, parallel: 3 };
const DEPTH_BITS = 24;
/** A directional lamp's finer map reaches at least this many spans from the focus. */
const LEAST_SPANS = 4;

/** One lamp's maps, within its cell, and its values in lamp-shadow.glsl. */
interface Plan {
  /** The same for the same maps. */
  key: string;
  maps: (Square & { camera: Camera; casters: Caster[] })[];
  view: Matrix4;
  lens: number[];
  parallel?: { focus: number[]; scale: number[]; offset: number[] };
}

/** What blends casts a lamp's shadow only where it is all but opaque. */
const FAINTEST_BLENDED = 0.9;

/** Glass; or a bulb, a flame or a lit pane, which glows all over and so stands for light that is passing through it. */
export function passesLamps(material: ShadedMaterial): boolean {
  const { maps, values } = material.inputs;
  const isGlass = values.alphaMode === 'blend' && (values.opacity as number) < FAINTEST_BLENDED;
  return (isGlass && !material.shapesCoverage) || (glows(material) && !maps.albedoMap && !maps.emissionMap);
}

const technique = castingTechnique('lamp shadow', (material) =>
  passesLamps(material) ? undefined : material.state.blend === 'off' ? 0.5 : FAINTEST_BLENDED,
);

/** The shadows of all lamps, in one texture. A lamp's are redrawn only when it or a caster changes. */
export function lampShadowPass(scenery: Scenery, guests: Guests): Pass {
  return {
    output: LAMP_SHADOW,
    inputs: {},
    target: 'own',
    technique,
    draw: (context) => context.keep('lamp shadows', () => new LampShadows(scenery)).update(guests, context),
  };
}

class LampShadows extends KeptShadows {
  private readonly casters = new Casters(technique);
  /** For each lamp in the last frame, by all that it depends on apart from the camera. */
  private planners = new Map<string, (focus: () => Focus) => Plan>();

  constructor(private readonly scenery: Scenery) {
    super();
  }

  get isUnwanted(): boolean {
    return !shownLights(this.scenery.project).some(({ shadows }) => shadows);
  }

  update(guests: Guests, context: PassContext): Picture {
    const { casters } = this;
    const { stage, project } = this.scenery;
    casters.update(stage, guests, context.values);
    const earlier = this.planners;
    this.planners = new Map();
    const plans = shownLights(project).map((shown) => {
      if (!shown.shadows) return undefined;
      const lamp = { ...shown, position: seenFrom(stage.origin, shown.position) };
      const { type, position, direction, range, coneAngle, clearance } = lamp;
      const key = JSON.stringify([casters.revision, type, position, direction, range, coneAngle, clearance]);
      const planner = earlier.get(key) ?? this.plannerFor(lamp, key);
      this.planners.set(key, planner);
      return planner(() => focusOf(context.frame, casters.all));
    });

    const casting = plans.filter((plan) => plan !== undefined);
    if (this.atlas?.cells !== casting.length) {
      this.atlas?.dispose();
      this.atlas = new ShadowAtlas(casting.length, CELL, DEPTH_BITS);
    }
    const { atlas } = this;
    const cells = atlas.assign(
      casting.map(({ key }) => key),
      context,
    );
    for (const [index, { x, y, isDrawn }] of cells.entries()) {
      for (const { camera, casters: seen, ...square } of isDrawn ? [] : casting[index].maps)
        atlas.draw({ ...square, x: x + square.x, y: y + square.y }, camera, casters.itemsOf(seen, camera), context);
    }

    const forEachLamp = (numbers: (plan: Plan) => number[] | undefined, length = 4): number[] =>
      plans.flatMap((plan) => (plan && numbers(plan)) ?? Array<number>(length).fill(0));
    const values = {
      celadon_lampTexel: atlas.texel,
      celadon_lampViews: forEachLamp(({ view }) => view.elements, 16),
      celadon_lampLenses: forEachLamp(({ lens }) => lens),
      celadon_lampCells: forEachLamp((plan) => {
        const { x, y } = cells[casting.indexOf(plan)];
        return [x, y, ...(plan.parallel?.focus ?? [0, 0])];
      }),
      celadon_lampCoarseScales: forEachLamp(({ parallel }) => parallel?.scale),
      celadon_lampCoarseOffsets: forEachLamp(({ parallel }) => parallel?.offset),
    };
    return { texture: atlas.texture, values };
  }

  private plannerFor(lamp: Light, key: string): (focus: () => Focus) => Plan {
    const { all } = this.casters;
    if (lamp.type === 'directional') {
      const view = new LightView(all, lamp.direction, this.scenery.stage.origin);
      return (focus) => parallelPlan(view, focus(), key);
    }
    const plan = perspectivePlan(lamp, all, key);
    return () => plan;
  }
}

function perspectivePlan(lamp: Light, all: Caster[], key: string): Plan {
  const { cameras, casters } = lampViews(lamp, all);
  const isCone = cameras.length === 1;
  const maps = cameras.map((camera, face) => {
    const frustum = new Frustum().setFromProjectionMatrix(
      camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
    );
    const square = { x: (face >> 1) * SMALL, y: (face & 1) * SMALL, side: isCone ? LARGE : SMALL };
    return { ...square, camera, casters: casters.filter((caster) => frustum.intersectsBox(roomyBox(caster))) };
  });
  const [{ near, far, position, projectionMatrix, matrixWorldInverse }] = cameras;
  const view = isCone
    ? new Matrix4().makeScale(1, 1, -1).multiply(matrixWorldInverse)
    : new Matrix4().makeTranslation(position.clone().negate());
  const depth = far / (far - near);
  return {
    key,
    maps,
    view,
    lens: [KINDS[isCone ? 'cone' : 'cube'], projectionMatrix.elements[0], depth, -near * depth],
  };
}

/** Two of the levels that the sun would have: one around the focus, and the one that holds everything. */
function parallelPlan(light: LightView<Caster>, focus: Focus, key: string): Plan {
  const levels = light.levelsFor(focus);
  const [fine, coarse] = [levels.find(({ reach }) => reach >= LEAST_SPANS * focus.span)!, levels.at(-1)!];
  const maps = [...new Set([fine, coarse])].map(({ box, casters }, at) => {
    return { x: at * LARGE, y: 0, side: at ? SMALL : LARGE, camera: light.cameraFor(box), casters };
  });
  const [toFine, toCoarse] = [toTexels(fine.box, LARGE), toTexels(coarse.box, SMALL)];
  const between = toCoarse.multiply(toFine.clone().invert()).elements;
  const view = toFine.clone().multiply(light.toLight);
  const { x, y } = focus.point.clone().applyMatrix4(view);
  const [across, , , , , up] = toFine.elements;
  return {
    key: JSON.stringify([key, fine.box, fine.casters.length]),
    maps,
    view,
    lens: [KINDS.parallel, texelOf(fine.box, LARGE, DEPTH_BITS), 1 / (across * fine.reach), 1 / (up * fine.reach)],
    parallel: {
      focus: [x, y],
      scale: [between[0], between[5], between[10], texelOf(coarse.box, SMALL, DEPTH_BITS)],
      offset: [...between.slice(12, 15), 0],
    },
  };
}

/** From the light's axes to texels, and a depth from 0 to 1. */
function toTexels(box: Box3, side: number): Matrix4 {
  const { x, y, z } = new Vector3(side, side, -1).divide(box.getSize(new Vector3()));
  return new Matrix4().makeScale(x, y, z).multiply(new Matrix4().makeTranslation(-box.min.x, -box.min.y, -box.max.z));
}
