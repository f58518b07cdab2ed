export const TURNTABLES = ['camera', 'light'] as const;
export type Turntable = (typeof TURNTABLES)[number];

export const DEFAULT_SECONDS = 6;
export const MAX_SECONDS = 600;

/** What moves in a video, and for how long. */
export interface Motion {
  /** One full turn. */
  turntable?: Turntable;
  /** Absent: as `loopSeconds` has it. */
  seconds?: number;
  fps: number;
  /** Clips and shaders stay at the time that the video starts from. */
  holdsTime: boolean;
}

export interface Moment {
  degrees: number;
  /** Seconds after the start, for clips and shaders. */
  elapsed: number;
}

export interface Timing {
  seconds: number;
  frames: number;
  at(frame: number): Moment;
}

/** `clips` are the durations of those that play. The frame after the last would be the first again, and is left out. */
export function timingOf(motion: Motion, clips: number[]): Timing {
  const seconds = motion.seconds ?? loopSeconds(motion, clips);
  const frames = Math.max(Math.round(seconds * motion.fps), 1);
  return {
    seconds,
    frames,
    at: (frame) => ({
      degrees: motion.turntable ? (360 * frame) / frames : 0,
      elapsed: motion.holdsTime ? 0 : (seconds * frame) / frames,
    }),
  };
}

/** The longest clip once, or on a turntable as many whole times as come nearest to the usual length. */
function loopSeconds({ turntable, holdsTime }: Motion, clips: number[]): number {
  const longest = Math.max(0, ...clips);
  if (holdsTime || longest === 0) return DEFAULT_SECONDS;
  return Math.min(longest * (turntable ? Math.max(Math.round(DEFAULT_SECONDS / longest), 1) : 1), MAX_SECONDS);
}

/** The duration of a clip that the video's end cuts off, by more than half a frame. */
export function cutClipOf(motion: Motion, clips: number[]): number | undefined {
  const { seconds } = timingOf(motion, clips);
  const isCut = (clip: number): boolean =>
    clip > 0 && Math.abs(seconds - Math.round(seconds / clip) * clip) > 0.5 / motion.fps;
  return motion.holdsTime ? undefined : clips.find(isCut);
}
