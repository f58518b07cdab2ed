import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { firstViewDirection } from '#shared/document/first-view';
import type { CameraPose } from '#shared/document/project';
import type { Vec3 } from '#shared/document/values';
import type { Frame } from '../engine/scene/camera';
import { depthOf, offsetOf, refocus } from '../engine/camera-moves';
import type { Statistics } from '../engine/engine';
import type { Subject } from '../engine/scene-queries';
import { detourAround, drawnBack, type Detour } from '../engine/detour';
import { turnedCamera } from '../video/shot';
import { useEngine } from './engine';
import { useHand } from './hand';
import { usePlayback } from './playback';
import { useSelectionOutline } from './selection-outline';
import { useViews } from './views';

const TURN_MS = 12_000;
const LONGEST_TURN_STEP_MS = 300;
const DEFAULT_LENS = { fov: 35, orthographic: false };

/** The live camera, and drawing. A frame is drawn only after something that it shows has changed. */
export const useViewport = defineStore('viewport', () => {
  const [store, views, outline, playback] = [useEngine(), useViews(), useSelectionOutline(), usePlayback()];
  const { engine } = store;
  const hand = useHand();
  /** Whether the picture on show is not yet the exact one. */
  const isDraft = shallowRef(false);
  const camera = shallowRef<CameraPose>({ position: [0, 0, 5], target: [0, 0, 0], ...DEFAULT_LENS });
  /** The camera as it last framed the whole scene. */
  const wholeView = shallowRef<CameraPose>();
  /** In device pixels. */
  const size = shallowRef({ width: 0, height: 0, pixelRatio: 1 });
  const statistics = shallowRef<Statistics & { frameMs: number }>();
  const frame = computed((): Frame => ({ camera: camera.value, ...size.value, time: playback.time }));

  let scheduled = 0;
  function requestDraw(): void {
    scheduled ||= requestAnimationFrame(drawNow);
  }

  let turnedAt = 0;
  function advanceTurntable(): void {
    const degrees = (Math.min(performance.now() - turnedAt, LONGEST_TURN_STEP_MS) / TURN_MS) * 360;
    turnedAt = performance.now();
    if (views.turntable === 'light') views.sunTurn += degrees;
    if (views.turntable === 'camera') turnCamera(degrees);
  }

  let turn: { from: CameraPose; degrees: number; detour?: Detour; last: CameraPose } | undefined;
  watch(
    () => views.turntable,
    () => (turn = undefined),
    { flush: 'sync' },
  );

  /** It goes round obstacles as a video does, until the user takes hold of the camera. */
  function turnCamera(degrees: number): void {
    const from = camera.value;
    turn ??= { from, last: from, degrees: 0, detour: detourAround(engine.scene.obstaclesOnOrbit(frame.value), from) };
    if (from !== turn.last) turn = { from, last: from, degrees: 0 };
    turn.degrees = (turn.degrees + degrees) % 360;
    camera.value = turn.last = turnedCamera(drawnBack(turn.from, turn.detour, turn.degrees), turn.degrees);
  }

  function drawNow(): void {
    playback.advance();
    advanceTurntable();
    cancelAnimationFrame(scheduled);
    scheduled = 0;
    // While something loads or compiles, the last picture stays; the engine's next report brings another try.
    if (size.value.width < 1 || size.value.height < 1 || views.filmed || !engine.isDrawable) return;

    const start = performance.now();
    const overlays = { wipe: views.wipe, highlight: outline.subjects };
    // The statistics are those of a whole frame.
    const drawn = engine.draw(frame.value, overlays, hand.isMoving && !views.showsStatistics);
    isDraft.value = drawn.isDraft;
    hand.awaitFrame(drawn.finished);
    outline.noteDrawn();
    if (views.showsStatistics) {
      engine.finish();
      statistics.value = { ...engine.statistics, frameMs: performance.now() - start };
    }
    if (playback.isRunning || views.turntable) requestDraw();
  }

  watch(
    () => [
      store.status,
      frame.value,
      views.wipe,
      views.showsStatistics,
      playback.isRunning,
      views.turntable,
      outline.subjects,
    ],
    requestDraw,
    { flush: 'sync' },
  );

  watch(
    () => hand.isMoving,
    (isMoving) => {
      if (isMoving) return;
      engine.endDrag();
      if (isDraft.value) requestDraw();
    },
    { flush: 'sync' },
  );

  /** Widths in pixels grow with the picture, so that it looks as the viewport does. */
  function frameAt({ width, height }: { width: number; height: number }): Frame {
    return { ...frame.value, width, height, pixelRatio: (size.value.pixelRatio * height) / size.value.height };
  }

  /** Fits the subjects, or everything, in the picture. */
  function frameSubject(subjects?: Subject[], from: Vec3 = offsetOf(camera.value)): void {
    const { fov, orthographic } = camera.value;
    const aspect = size.value.width / size.value.height || 1.5;
    camera.value = engine.scene.framing({ from, aspect, fov, orthographic }, playback.time, subjects);
    if (!subjects?.length) wholeView.value = camera.value;
  }

  /** Puts the camera's target, and so the depth of field's focus, as far away as the subjects' middle. */
  function focusOn(subjects?: Subject[]): void {
    const pose = camera.value;
    const { target } = engine.scene.framing(
      { ...pose, from: offsetOf(pose), aspect: 1, target: undefined },
      playback.time,
      subjects,
    );
    camera.value = refocus(pose, depthOf(pose, target));
  }

  function showFirstView(stored?: CameraPose): void {
    camera.value = stored ?? { ...camera.value, ...DEFAULT_LENS };
    if (!stored)
      frameSubject(
        undefined,
        firstViewDirection([...engine.status.models.values()].some((model) => model.facesBackwards)),
      );
  }

  function toggleOrthographic(): void {
    camera.value = { ...camera.value, orthographic: !camera.value.orthographic };
  }

  const isOrthographic = computed(() => camera.value.orthographic);
  return {
    camera,
    wholeView,
    isOrthographic,
    size,
    frame,
    frameAt,
    statistics,
    isDraft,
    drawNow,
    frameSubject,
    focusOn,
    showFirstView,
    toggleOrthographic,
  };
});
