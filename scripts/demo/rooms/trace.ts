import { Vector3, type Color } from 'three';
import { blend, ease, rgb } from '../kit/color';
import { WALNUT, type Solid } from './furniture';

export interface Room {
  wall: string;
  wainscot: string;
  solids: Solid[];
}

interface Hit {
  distance: number;
  normal: Vector3;
}

const SHELL: Solid = { centre: [0, 0, 0], half: [1, 1, 1], color: '#ffffff' };
const CEILING_LIGHT = new Vector3(0.25, 0.7, 0.3);

/** The colour that a ray sees. It may start outside the room, and then enters through the nearest wall. */
export function traceRoom(room: Room, origin: Vector3, ray: Vector3): Color {
  let nearest = hitBox(SHELL, origin, ray, true)!;
  let solid: Solid | undefined;
  for (const candidate of room.solids) {
    const hit = hitSolid(candidate, origin, ray);
    if (hit && hit.distance < nearest.distance) [nearest, solid] = [hit, candidate];
  }
  if (solid?.glows) return rgb(solid.color);
  const point = origin.clone().addScaledVector(ray, nearest.distance);
  const albedo = solid ? rgb(solid.color) : shellColor(room, point, nearest.normal);
  return albedo.multiply(lightAt(room, point, nearest.normal));
}

function lightAt({ solids }: Room, point: Vector3, normal: Vector3): Color {
  const towards = CEILING_LIGHT.clone().sub(point).normalize();
  const start = point.clone().addScaledVector(normal, 0.01);
  const reach = start.distanceTo(CEILING_LIGHT);
  const isShadowed = solids.some(
    (solid) => !solid.glows && (hitSolid(solid, start, towards)?.distance ?? reach) < reach,
  );
  const lit = isShadowed ? 0 : 0.55 * ease(0.1, 0.25, normal.dot(towards)) + 0.3 * Math.abs(normal.z);
  const lamps = solids.filter(({ glows }) => glows);
  const toLamp = Math.min(...lamps.map(({ centre }) => point.distanceTo(new Vector3(...centre))));
  const glow = 0.3 * ease(0.5, 0.46, toLamp) + 0.2 * ease(0.9, 0.86, toLamp);
  return blend('#b98782', '#ffe6b8', lit).add(rgb('#ffc060').multiplyScalar(glow));
}

function shellColor({ wall, wainscot }: Room, { x, y, z }: Vector3, normal: Vector3): Color {
  const stripe = (along: number, count: number): number => ((along + 1) * count * 0.5) % 1;
  if (normal.y > 0.5) return rgb(stripe(x, 7) < 0.08 ? '#8a5234' : '#c98a4e');
  if (normal.y < -0.5) return rgb(Math.abs(stripe(x, 3) - 0.5) < 0.13 ? '#99603c' : '#f7dcae');
  const along = normal.x === 0 ? x : z;
  if (y > 0.92 || y < -0.93 || Math.abs(y + 0.36) < 0.025) return rgb(WALNUT);
  if (y < -0.36) return rgb(wainscot).multiplyScalar(stripe(along, 8) < 0.1 ? 0.7 : 1);
  return rgb(wall).multiplyScalar(stripe(along, 8) < 0.5 ? 0.92 : 1);
}

function hitSolid(solid: Solid, origin: Vector3, ray: Vector3): Hit | undefined {
  const box = hitBox(solid, origin, ray, Boolean(solid.round));
  return box && solid.round ? hitEllipsoid(solid, origin, ray) : box;
}

function hitBox({ centre, half }: Solid, origin: Vector3, ray: Vector3, farSide: boolean): Hit | undefined {
  let [enter, leave, enterAxis, leaveAxis] = [-Infinity, Infinity, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const middle = (centre[axis] - origin.getComponent(axis)) / ray.getComponent(axis);
    const reach = half[axis] / Math.abs(ray.getComponent(axis));
    if (middle - reach > enter) [enter, enterAxis] = [middle - reach, axis];
    if (middle + reach < leave) [leave, leaveAxis] = [middle + reach, axis];
    if (enter > leave) return undefined;
  }
  const [distance, axis] = farSide ? [leave, leaveAxis] : [enter, enterAxis];
  if (distance < 0) return undefined;
  return { distance, normal: new Vector3().setComponent(axis, -Math.sign(ray.getComponent(axis))) };
}

function hitEllipsoid({ centre, half }: Solid, origin: Vector3, ray: Vector3): Hit | undefined {
  const radii = new Vector3(...half);
  const from = new Vector3(...centre).negate().add(origin).divide(radii);
  const along = ray.clone().divide(radii);
  const middle = -from.dot(along) / along.lengthSq();
  const distance = middle - Math.sqrt(middle ** 2 - (from.lengthSq() - 1) / along.lengthSq());
  if (!(distance > 0)) return undefined;
  return { distance, normal: from.addScaledVector(along, distance).divide(radii).normalize() };
}
