import { MathUtils, Matrix3, Matrix4, OrthographicCamera, PerspectiveCamera, Vector3, type Camera } from 'three';
import type { CameraPose } from '#shared/document/project';
import type { Vec3 } from '#shared/document/values';
import type { Bounds } from './bounds';

/** What to draw, apart from the document. Sizes are in device pixels. */
export interface Frame {
  camera: CameraPose;
  /** Default: +Y. */
  up?: Vec3;
  /** A game's camera has only a direction, so the scene's middle stands in for its target. */
  hasNoTarget?: boolean;
  width: number;
  height: number;
  /** Device pixels to each of the pixels that widths are given in. */
  pixelRatio: number;
  time: number;
  /** It is on show only during a drag, so a shadow map that must be redrawn may be smaller. */
  isDraft?: boolean;
}

/** A part of a frame, from its top left. */
export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const UP = new Vector3(0, 1, 0);

export const tanHalf = (fov: number): number => Math.tan(MathUtils.degToRad(fov / 2));

/** A region as GLSL has it: its bottom left corner and its size, in shares of the whole. */
export function windowOf({ x, y, width, height }: Region, whole: { width: number; height: number }): number[] {
  return [x / whole.width, 1 - (y + height) / whole.height, width / whole.width, height / whole.height];
}

/** The three.js camera for a region of a frame, and the same facts as uniforms. */
export function cameraFor(
  frame: Frame,
  region: Region,
  bounds: Bounds,
): { camera: Camera; uniforms: Record<string, unknown> } {
  const { fov, orthographic } = frame.camera;
  const [eye, target] = [new Vector3(...frame.camera.position), new Vector3(...frame.camera.target)];
  const turn = new Matrix4().lookAt(eye, target, frame.up ? new Vector3(...frame.up) : UP);
  const distance = eye.distanceTo(target);

  const forward = new Vector3().setFromMatrixColumn(turn, 2).negate();
  const [nearest, farthest] = bounds.spanAlong(forward).map((along) => along - eye.dot(forward));
  // The slack is for displacement and hulls.
  const fittedFar = Math.max(farthest, distance) + bounds.radius;
  const fittedNear = orthographic
    ? nearest - bounds.radius
    : Math.max((nearest - bounds.radius) / 2, distance / 100, fittedFar / 1e5);
  const near = frame.camera.near ?? Math.min(fittedNear, (frame.camera.far ?? Infinity) / 2);
  const far = frame.camera.far ?? Math.max(fittedFar, near * 2);

  const aspect = frame.width / frame.height;
  const top = distance * tanHalf(fov);
  const camera = orthographic
    ? new OrthographicCamera(-top * aspect, top * aspect, top, -top, near, far)
    : new PerspectiveCamera(fov, aspect, near, far);
  camera.position.copy(eye);
  camera.quaternion.setFromRotationMatrix(turn);
  camera.setViewOffset(frame.width, frame.height, region.x, region.y, region.width, region.height);
  camera.updateMatrixWorld();

  const start = Math.max(nearest, near);
  const uniforms = {
    time: frame.time,
    celadon_eye: eye,
    celadon_eyeAxes: new Matrix3().setFromMatrix4(turn),
    celadon_eyeSpan: orthographic ? [2 * top, 0] : [0, 2 * tanHalf(fov)],
    celadon_pictureSize: [frame.width, frame.height],
    celadon_pixelRatio: frame.pixelRatio,
    celadon_window: windowOf(region, frame),
    celadon_sceneSphere: [...bounds.center.toArray(), bounds.radius],
    celadon_targetDepth: frame.hasNoTarget ? Math.max(bounds.center.clone().sub(eye).dot(forward), start) : distance,
    celadon_depthRange: [start, Math.max(farthest, start + bounds.radius / 1000)],
  };
  return { camera, uniforms };
}
