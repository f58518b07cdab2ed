import { until } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, reactive, shallowRef, watch } from 'vue';
import type { CameraPose, Project } from '#shared/document/project';
import type { Picture } from '#shared/ipc';
import { basename } from '#shared/paths';
import { refusalOf, storedSizeOf, VIDEO_FORMATS, type VideoFormat } from '#shared/video/formats';
import { cutClipOf, timingOf, type Turntable } from '#shared/video/timing';
import { toImageData } from '../host/image-data';
import { film, type Filming } from '../video/film';
import { withRoomToMove } from '../video/room-to-move';
import { playingClips, type Shot } from '../video/shot';
import { useDocument } from './document';
import { useEngine } from './engine';
import { useFrameGuide } from './frame-guide';
import { useNotices } from './notices';
import { usePlayback } from './playback';
import { useViewport } from './viewport';
import { useViews } from './views';

interface Choices {
  motion: Turntable | 'clip';
  playsTime: boolean;
  format: VideoFormat;
  transparent: boolean;
  /** These two follow the rest until they are set. */
  seconds?: number;
  fps?: number;
}

export interface VideoProgress {
  done: number;
  frames: number;
  secondsLeft?: number;
  pixels?: ImageData;
}

const PREVIEW_MS = 250;

/** Exporting the viewport as a video. */
export const useVideo = defineStore('video', () => {
  const [doc, store, guide, notices] = [useDocument(), useEngine(), useFrameGuide(), useNotices()];
  const [playback, viewport, views] = [usePlayback(), useViewport(), useViews()];
  const isDialogOpen = shallowRef(false);
  const choices = reactive<Choices>({ motion: 'camera', playsTime: true, format: 'mp4', transparent: false });
  const progress = shallowRef<VideoProgress>();
  let running: AbortController | undefined;
  let roomy: { from: CameraPose; camera: CameraPose } | undefined;

  const clips = computed(() => playingClips(doc.project, store.status));
  const hasTime = computed(() => clips.value.length > 0 || store.status.usesTime);
  const filming = computed((): Filming => {
    const { motion, playsTime, format, seconds, fps = VIDEO_FORMATS[format].fps } = choices;
    const turntable = motion === 'clip' ? undefined : motion;
    const transparent = choices.transparent && VIDEO_FORMATS[format].hasAlpha;
    return { format, fps, seconds, turntable, transparent, holdsTime: Boolean(turntable) && !playsTime };
  });
  const timing = computed(() => timingOf(filming.value, clips.value));
  const cutClip = computed(() => cutClipOf(filming.value, clips.value));
  const refusal = computed(() => refusalOf({ ...guide.size, ...filming.value }));
  const storedSize = computed(() => storedSizeOf({ ...guide.size, ...filming.value }));

  watch(isDialogOpen, (isOpen) => (isOpen ? startFromViewport() : leave()));
  watch(
    () => doc.openings,
    () => {
      isDialogOpen.value = false;
      choices.seconds = undefined;
    },
  );
  watch(
    () => isDialogOpen.value && [guide.size, filming.value],
    (isOpen) => isOpen && makeRoom(),
  );

  function startFromViewport(): void {
    choices.motion = views.turntable ?? (choices.motion === 'clip' && !hasTime.value ? 'camera' : choices.motion);
    choices.playsTime = playback.isPlaying;
  }

  /** The room that was made for the video is given back. */
  function leave(): void {
    running?.abort();
    if (roomy && viewport.camera === roomy.camera) viewport.camera = roomy.from;
  }

  /** A clip that plays has no moment that the user chose, so it starts at its beginning. */
  function firstShot(camera = viewport.camera): Shot {
    const time = playback.isRunning && !filming.value.holdsTime ? 0 : playback.time;
    return { project: doc.project, frame: { ...viewport.frameAt(guide.size), camera, time } };
  }

  /** A view of the whole scene that nobody has moved stays one all through the video, as the frame guide then shows. */
  function makeRoom(): void {
    const from = viewport.camera === roomy?.camera ? roomy.from : viewport.camera;
    if (from !== viewport.wholeView) return;
    roomy = { from, camera: withRoomToMove(store.engine, firstShot(from), filming.value) };
    viewport.camera = roomy.camera;
  }

  function trackProgress(): (done: number, frames: number, picture: Picture) => void {
    let [firstAt, shownAt] = [0, -Infinity];
    return (done, frames, picture) => {
      const now = performance.now();
      if (done === 1) firstAt = now;
      if (now - shownAt < PREVIEW_MS && done < frames) return;
      shownAt = now;
      const secondsLeft = done > 1 ? (((now - firstAt) / (done - 1)) * (frames - done)) / 1000 : undefined;
      progress.value = { done, frames, secondsLeft, pixels: toImageData({ ...picture, rgba: picture.rgba.slice() }) };
    };
  }

  async function save(): Promise<void> {
    if (running) return;
    const { signal } = (running = new AbortController());
    const { request: view, roles } = views;
    const show = (project: Project): void => void (views.filmed = { project, view, roles });
    const first = firstShot();
    progress.value = { done: 0, frames: timing.value.frames };
    const crew = { engine: store.engine, show, signal, onProgress: trackProgress() };
    const saved = await notices.attempt(() => film(first, filming.value, crew));
    const hasBegun = Boolean(views.filmed);
    running = progress.value = views.filmed = undefined;
    if (hasBegun) isDialogOpen.value = false;
    if (saved)
      notices.status = [`Saved ${basename(saved.path)}`, ...saved.warnings.map(({ message }) => message)].join('. ');
    else if (signal.aborted) notices.status = 'The video was cancelled, and nothing was written';
  }

  return {
    isDialogOpen,
    choices,
    progress,
    hasClip: computed(() => clips.value.length > 0),
    hasTime,
    filming,
    timing,
    cutClip,
    refusal,
    storedSize,
    save,
    /** Whatever would change the picture halfway waits for this. */
    finished: (): Promise<unknown> => until(progress).toBeUndefined(),
  };
});
