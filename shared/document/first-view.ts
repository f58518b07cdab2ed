import type { Project } from './project';
import type { Vec3 } from './values';

const THREE_QUARTERS: Vec3 = [0.42, 0.3, 0.86];

const turnedAround = ([x, y, z]: Vec3): Vec3 => [-x, y, -z];

/** Where a camera stands when a scene brings none. */
export function firstViewDirection(facesBackwards: boolean): Vec3 {
  return facesBackwards ? turnedAround(THREE_QUARTERS) : THREE_QUARTERS;
}

/** Moves the default main light to the front of a model that faces −Z. */
export function lightFromBehind(project: Project): void {
  project.sun.direction = turnedAround(project.sun.direction);
}
