<script setup lang="ts">
import { useResizeObserver } from '@vueuse/core';
import { computed, onMounted, shallowRef, useTemplateRef } from 'vue';
import { drag } from '../../controls/drag';
import WipeHandle from '../../controls/WipeHandle.vue';
import { dolly, orbit, pan, refocus } from '../../engine/camera-moves';
import type { Hit } from '../../engine/probe';
import { useDocument } from '../../stores/document';
import { useEngine } from '../../stores/engine';
import { useNotices } from '../../stores/notices';
import { useReferences } from '../../stores/references';
import { useSceneEdits } from '../../stores/scene-edits';
import { extendsSelection, useSelection } from '../../stores/selection';
import { useSnapshots } from '../../stores/snapshots';
import { useViewport } from '../../stores/viewport';
import { useViews } from '../../stores/views';
import ProblemText from '../drawer/ProblemText.vue';
import { dropPreset } from '../preset-drag';
import { useReferenceColors } from '../reference/reference-colors';
import ReferenceDropZone from '../reference/ReferenceDropZone.vue';
import ReferenceOverlay from '../reference/ReferenceOverlay.vue';
import ReferencePane from '../reference/ReferencePane.vue';
import FrameGuide from './FrameGuide.vue';
import GizmoLayer from './GizmoLayer.vue';
import ProbeCard from './ProbeCard.vue';
import SnapshotOverlay from './SnapshotOverlay.vue';
import StatisticsCard from './StatisticsCard.vue';
import SunDial from './SunDial.vue';
import ViewCard from './ViewCard.vue';

const ZOOM_PER_WHEEL_PIXEL = 0.0012;

const [doc, store, notices, scene] = [useDocument(), useEngine(), useNotices(), useSceneEdits()];
const [references, snapshots] = [useReferences(), useSnapshots()];
const [selection, viewport, views] = [useSelection(), useViewport(), useViews()];
const surface = useTemplateRef('surface');
/** In CSS pixels, while the pointer rests over the picture. */
const pointer = shallowRef<{ x: number; y: number }>();
const firstError = computed(() => store.status.problems.find(({ severity }) => severity === 'error'));

// Colour pickers offer the reference while it is hidden too.
useReferenceColors();
onMounted(() => surface.value!.append(store.canvas));
useResizeObserver(
  surface,
  ([{ devicePixelContentBoxSize }]) => {
    const [{ inlineSize: width, blockSize: height }] = devicePixelContentBoxSize;
    viewport.size = { width, height, pixelRatio: devicePixelRatio };
  },
  { box: 'device-pixel-content-box' },
);

function hitAt({ offsetX, offsetY }: MouseEvent): Hit | undefined {
  return store.engine.isDrawable
    ? store.engine.probe.pick(viewport.frame, offsetX * devicePixelRatio, offsetY * devicePixelRatio)
    : undefined;
}

function focusAt({ offsetX, offsetY }: MouseEvent): void {
  if (!store.engine.isDrawable) return;
  const depth = store.engine.probe.depthAt(viewport.frame, offsetX * devicePixelRatio, offsetY * devicePixelRatio);
  if (depth !== undefined) viewport.camera = refocus(viewport.camera, depth);
}

function press(start: PointerEvent): void {
  const height = surface.value!.clientHeight;
  const pans = start.button !== 0 || start.ctrlKey || start.metaKey;
  drag(start, {
    move(dx, dy) {
      if (!pans && start.shiftKey) scene.turnSun(dx / height, dy / height);
      else viewport.camera = (pans ? pan : orbit)(viewport.camera, dx / height, dy / height);
    },
    click() {
      if (start.button !== 0) return;
      const isOnPicture = start.target === surface.value;
      if (isOnPicture && start.altKey) focusAt(start);
      else selection.select(isOnPicture ? hitAt(start) : undefined, { extends: extendsSelection(start) });
    },
  });
}

function zoom({ deltaY }: WheelEvent): void {
  const { radius } = store.engine.scene.extent(viewport.frame.time);
  viewport.camera = dolly(viewport.camera, Math.exp(deltaY * ZOOM_PER_WHEEL_PIXEL), radius);
}
</script>

<template>
  <div class="row">
    <ReferencePane v-if="references.shownAs === 'beside'" :file="references.current!.file" />
    <div class="viewport">
      <FrameGuide @pointerdown.self="press" @wheel.self.prevent="zoom" @contextmenu.prevent>
        <div
          ref="surface"
          class="surface"
          :class="{ probing: views.isProbing }"
          role="img"
          aria-label="Viewport"
          @pointerdown="press"
          @pointermove="
            pointer = $event.buttons || !views.isProbing ? undefined : { x: $event.offsetX, y: $event.offsetY }
          "
          @pointerleave="pointer = undefined"
          @dblclick="viewport.frameSubject(selection.isHighlighted ? selection.subjects : undefined)"
          @wheel.prevent="zoom"
          @contextmenu.prevent
          @drop="dropPreset($event, () => [hitAt($event) ?? []].flat())"
        />
        <ReferenceOverlay v-if="references.shownAs === 'wipe'" :file="references.current!.file" />
        <SnapshotOverlay v-else-if="snapshots.shown" :key="snapshots.shown.id" :snapshot="snapshots.shown" />
        <GizmoLayer />
        <WipeHandle v-if="views.current && views.wipe !== undefined" v-model="views.wipe" />
        <ProbeCard v-if="views.isProbing && pointer" v-bind="pointer" />
      </FrameGuide>
      <SunDial />
      <ReferenceDropZone />
      <ViewCard v-if="views.request" :request="views.request" />
      <StatisticsCard v-if="views.showsStatistics && viewport.statistics" :statistics="viewport.statistics" />
      <div v-if="firstError" class="overlay-card error" role="alert">
        <ProblemText :problem="firstError" is-brief />
      </div>
      <p v-if="doc.project.models.length === 0 && !notices.activity" class="empty hint">
        Drop a glTF, GLB, VRM, OBJ, FBX or Blender model here, or choose File › Open.
      </p>
    </div>
  </div>
</template>

<style scoped>
.row {
  display: flex;
  flex: 1;
  min-height: 0;
}

.viewport {
  position: relative;
  flex: 1;
  min-width: 0;
  overflow: hidden;
}

/*
 * Chromium leaves out the part of a layer that an opaque one covers. Its software compositor forgets that a WebGL canvas
 * is stored upside down, and leaves out the mirror image of that part. In a 3D context that happens only where
 * a whole edge is covered, which `.dialog-shade` sees to.
 */
.surface {
  transform-style: preserve-3d;
  position: absolute;
  inset: 0;
  touch-action: none;
}

.surface :deep(canvas) {
  display: block;
  width: 100%;
  height: 100%;
  object-fit: cover;
  transform: translateZ(0);
  pointer-events: none;
}

.probing {
  cursor: crosshair;
}

.overlay-card.error {
  top: 10px;
  left: 50%;
  max-width: 60%;
  translate: -50%;
}

.hint {
  position: absolute;
  inset: 45% 0 auto;
  pointer-events: none;
}
</style>
