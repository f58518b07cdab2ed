import type { CameraPose } from '#shared/document/project';
import { timingOf, type Motion } from '#shared/video/timing';
import { offsetOf, stepAlong } from '../engine/camera-moves';
import type { Engine } from '../engine/engine';
import { playingClips, shotAt, type Shot } from './shot';

const FITTED_MOMENTS = 24;
/** A framed camera has this much room to spare, as a share of its distance. */
const SPARE_ROOM = 0.08;

/** Steps back if a turn or a clip would carry the scene out of the picture. A turn is then about the scene's middle. */
export function withRoomToMove(engine: Engine, first: Shot, motion: Motion, keepsTarget = false): CameraPose {
  const { frames, at } = timingOf(motion, playingClips(first.project, engine.status));
  const { camera, width, height, time } = first.frame;
  const offset = offsetOf(camera);

  function distanceFrom(target: CameraPose['target']): number {
    const distances = Array.from({ length: FITTED_MOMENTS }, (_, step) => {
      const { frame } = shotAt(first, motion.turntable, at((step * frames) / FITTED_MOMENTS));
      const framing = { ...camera, target, from: offsetOf(frame.camera), aspect: width / height };
      return Math.hypot(...offsetOf(engine.scene.framing(framing, frame.time)));
    });
    return Math.max(...distances);
  }

  if (distanceFrom(camera.target) <= Math.hypot(...offset) * (1 + SPARE_ROOM)) return camera;
  const target = motion.turntable === 'camera' && !keepsTarget ? engine.scene.extent(time).center : camera.target;
  return { ...camera, target, position: stepAlong(target, offset, distanceFrom(target)) };
}
