// The order of the passes. Each list offers every picture that might be read, and `neededPasses` drops the rest.
import { toLinearRgba, type Rgba } from '#shared/color';
import type { PartFilter } from '../scene/part-items';
import type { Scenery } from '../scene/scenery';
import type { ScreenEffect } from '../shading/screen-effect';
import { backdropPass } from './backdrop';
import { copyPass } from './copy';
import { effectPasses } from './effect';
import { geometryPass, guestDepthPass } from './geometry';
import { NO_GUESTS, type Guests } from './guests';
import { inspecting } from './inspect';
import { lampShadowPass } from './lamp-shadow';
import { lateDraws, latePass } from './late';
import { CLEAR, type Pass } from './pass';
import { presentPass, type Presented } from './present';
import { GEOMETRY_WITH_HULLS } from './scene-inputs';
import { neededPasses } from './schedule';
import { selectionPasses } from './selection';
import { shadowPass } from './shadow';
import { solidPass } from './solid';
import { viewPass } from './view';

const VALUE_BACKGROUND = '#1c1c1c';

export interface FrameOptions {
  target: 'canvas' | 'screenColors';
  /** Leaves out the sky and the background colour. */
  transparent?: boolean;
  /** With a view on, the shaded picture shows left of this share of the width. */
  wipe?: number;
  /** The parts to draw a line around. */
  highlight?: PartFilter;
}

/** Passes in order, and the names of three of their pictures. */
interface Shaded {
  passes: Pass[];
  picture: string;
  /** The solid scene, as late surfaces see it. */
  behind: string;
  /** The one whose target holds the scene's depth. */
  solids: string;
}

interface ShadedOptions {
  transparent: boolean;
  withPost: boolean;
  guests?: Guests;
  keepsDepth?: boolean;
}

/** The finished picture, or the view that is on. */
export function pictureFrame(scenery: Scenery, { target, transparent = false, wipe, highlight }: FrameOptions): Pass[] {
  const finished = shaded(scenery, 'finished', { transparent, withPost: true });
  const passes = [...sharedPasses(scenery), ...finished.passes];
  const presented: Presented = { picture: finished.picture };
  if (scenery.view.isOn) {
    presented.picture = addView(passes, scenery, finished, transparent);
    if (wipe !== undefined) presented.leftPicture = finished.picture;
  }
  if (highlight) presented.selection = add(passes, ...selectionPasses(scenery, finished.behind, highlight));
  return neededPasses([...passes, presentPass(presented, target, wipe)]);
}

/** The finished picture with a game's own objects in it, for a last pass that takes it and perhaps its depth. */
export function gameFrame(
  scenery: Scenery,
  guests: Guests,
  keepsDepth: boolean,
  take: (picture: string, solids: string) => Pass,
): Pass[] {
  const { passes, picture, solids } = shaded(scenery, 'finished', {
    transparent: false,
    withPost: true,
    guests,
    keepsDepth,
  });
  return neededPasses([...sharedPasses(scenery, guests), ...passes, take(picture, solids)]);
}

/** A pass that reads something back, after all that the materials it draws would read in the picture. */
export function probeFrame(scenery: Scenery, probe: (behind: string) => Pass): Pass[] {
  const { passes, behind } = shaded(scenery, 'finished', { transparent: false, withPost: true });
  return neededPasses([...sharedPasses(scenery), ...passes, probe(behind)]);
}

/** The pictures that any surface may read. */
function sharedPasses(scenery: Scenery, guests = NO_GUESTS): Pass[] {
  return [
    shadowPass(scenery, guests),
    lampShadowPass(scenery, guests),
    guestDepthPass(guests),
    geometryPass(scenery, guests),
    geometryPass(scenery, guests, GEOMETRY_WITH_HULLS),
  ];
}

function shaded(scenery: Scenery, name: string, options: ShadedOptions): Shaded {
  const { transparent, withPost, guests = NO_GUESTS, keepsDepth = false } = options;
  const background = transparent ? CLEAR : opaque(scenery.project.environment.color);
  const [before, after] = withPost ? [scenery.post.beforeTransparent, scenery.post.afterTransparent] : [[], []];
  const passes: Pass[] = [];

  const solids = add(passes, solidPass(scenery, `${name} solids`, background, guests, keepsDepth));
  let scene = add(passes, backdropPass(scenery, `${name} backdrop`, solids, background));
  let picture = addEffects(scenery, passes, before, scene);
  // A pass cannot read the target that it draws into.
  const behind = picture === scene ? add(passes, copyPass(`${name} behind`, scene, 'color')) : picture;
  if (lateDraws(scenery).length > 0 || guests.late.length > 0) {
    // Late surfaces need the solids' depth and samples, so the effects' picture goes back into that target.
    if (picture !== scene) scene = add(passes, copyPass(`${name} returned`, picture, { over: scene }));
    picture = add(passes, latePass(scenery, `${name} late`, { over: scene, behind, guests, isVeiled: withPost }));
  }
  return { picture: addEffects(scenery, passes, after, picture), behind, solids, passes };
}

function addView(passes: Pass[], scenery: Scenery, finished: Shaded, transparent: boolean): string {
  const { publishedValue, shader, effect, technique: own } = scenery.view;
  const technique = publishedValue === undefined ? own : inspecting(publishedValue);
  let picture = finished.picture;
  if (technique) {
    const background = transparent ? CLEAR : opaque(shader?.view.background ?? VALUE_BACKGROUND);
    picture = add(passes, viewPass(scenery, technique, finished.behind, background));
  } else if (shader!.view.source === 'scene' && scenery.post.all.length > 0) {
    const plain = shaded(scenery, 'plain', { transparent, withPost: false });
    passes.push(...plain.passes);
    picture = plain.picture;
  }
  return addEffects(scenery, passes, effect ? [effect] : [], picture);
}

/** Like `add`, it gives the name of the last picture. */
function addEffects(scenery: Scenery, passes: Pass[], effects: ScreenEffect[], source: string): string {
  return effects.reduce(
    (picture, effect) => add(passes, ...effectPasses(scenery, effect, `${picture} +`, picture)),
    source,
  );
}

function add(passes: Pass[], ...more: Pass[]): string {
  passes.push(...more);
  return passes.at(-1)!.output;
}

function opaque(color: string): Rgba {
  const [red, green, blue] = toLinearRgba(color);
  return [red, green, blue, 1];
}
