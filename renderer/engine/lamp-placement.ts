import { MathUtils, Vector3 } from 'three';
import type { CameraPose, Light } from '#shared/document/project';
import type { Vec3 } from '#shared/document/values';
import { offsetOf, stepAlong, turnDirection, turnedAboutY } from './camera-moves';
import { tanHalf } from './scene/camera';

interface Ball {
  center: Vec3;
  radius: number;
}

/** In radii of the subject. A spot stands further off, so that its cone covers it. */
const DISTANCES = { point: 1.3, spot: 2.2, directional: 1.3 };
/** In those distances. The subject then lies in the brightest band, and its surroundings in the others. */
const RANGE = 2.6;
/** In degrees. The first lamp is across from the usual main light, where its effect shows at once. A fill and rims follow. */
const TURNS = [0, -90, 90, 180, 45, -135, 135, -45];
/** Two lamps within this angle of each other, as the subject sees them, look like one. */
const LEAST_ANGLE = MathUtils.degToRad(10);

/**
 * Beside the selection, or else beside what the camera frames, on a side that none of `others` has. A selection that
 * runs out of the picture does not count.
 */
export function placeLamp(
  type: Light['type'],
  camera: CameraPose,
  scene: Ball,
  selected?: Ball,
  others: Pick<Light, 'position'>[] = [],
): Pick<Light, 'position' | 'direction' | 'range'> {
  const framed = { center: camera.target, radius: Math.hypot(...offsetOf(camera)) * tanHalf(camera.fov) };
  const surrounds = ({ center, radius }: Ball): boolean =>
    radius > 2 * framed.radius && new Vector3(...center).distanceTo(new Vector3(...framed.center)) < radius;
  const { center, radius } =
    selected && !surrounds(selected) ? selected : scene.radius < framed.radius ? scene : framed;
  const taken = others.map(({ position }) => new Vector3(...position).sub(new Vector3(...center)));
  const isFree = (side: Vec3): boolean => taken.every((other) => other.angleTo(new Vector3(...side)) > LEAST_ANGLE);
  const usual = turnDirection(offsetOf(camera), 0.19, -0.07);
  const direction = TURNS.map((degrees) => turnedAboutY(usual, degrees)).find(isFree) ?? usual;
  const distance = DISTANCES[type] * radius;
  return { direction, position: stepAlong(center, direction, distance), range: RANGE * distance };
}
