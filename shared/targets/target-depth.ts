import type { ExportedScene } from './scene';

/** `targetDepth()`. A game's camera has no target, so it keeps the distance that the studio's had. */
export function targetDepthOf({ camera: { position, target } }: ExportedScene): number {
  return Math.hypot(...target.map((part, axis) => part - position[axis]));
}

/** How far a vector leads along the camera's line of sight. */
export function depthAlong(scene: ExportedScene, vector: number[]): number {
  const { position, target } = scene.camera;
  return vector.reduce((sum, part, axis) => sum + part * (target[axis] - position[axis]), 0) / targetDepthOf(scene);
}
