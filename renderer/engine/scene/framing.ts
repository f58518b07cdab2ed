import { Box3, Matrix4, Vector3 } from 'three';
import type { CameraPose } from '#shared/document/project';
import type { Vec3 } from '#shared/document/values';
import type { Bounds } from './bounds';
import { tanHalf, UP } from './camera';

const FRAMING_MARGIN = 1.1;

export interface Framing {
  /** From the subject towards the camera. */
  from: Vec3;
  aspect: number;
  fov: number;
  orthographic: boolean;
  /** Default: the middle of the bounds. */
  target?: Vec3;
}

/** The nearest camera that shows all of `bounds`. */
export function framedCamera(bounds: Bounds, { from, aspect, fov, orthographic, target }: Framing): CameraPose {
  const backwards = new Vector3(...from).normalize();
  const toWorld = new Matrix4().lookAt(backwards, new Vector3(), UP);
  const toCamera = toWorld.clone().invert();
  const center = target ? new Vector3(...target) : bounds.center.clone();

  let distance = 0;
  // Perspective enlarges the near side, so the aim is corrected a few times to centre what is seen.
  for (let corrections = target ? 0 : 3; corrections >= 0; corrections--) {
    const corners = bounds.corners.map((corner) => corner.clone().sub(center).applyMatrix4(toCamera));
    distance = new Box3().setFromPoints(corners).max.z + bounds.radius / 10;
    for (const { x, y, z } of corners) {
      const reach = (Math.max(Math.abs(x) / aspect, Math.abs(y)) * FRAMING_MARGIN) / tanHalf(fov);
      distance = Math.max(distance, reach + (orthographic ? 0 : z));
    }
    if (corrections === 0) break;
    const seen = corners.map((corner) => corner.multiplyScalar(orthographic ? 1 : distance / (distance - corner.z)));
    center.add(
      new Box3().setFromPoints(seen).getCenter(new Vector3()).setZ(0).applyMatrix4(toWorld).multiplyScalar(0.8),
    );
  }
  const position = center.clone().addScaledVector(backwards, distance).toArray();
  return { position, target: center.toArray(), fov, orthographic };
}
