<script setup lang="ts">
import { useDevicePixelRatio, useElementSize } from '@vueuse/core';
import { computed, shallowRef, useTemplateRef, watchPostEffect } from 'vue';
import { basename } from '#shared/paths';
import { drag } from '../../controls/drag';
import { bytesToHex } from '../../controls/hsv';
import { useReferenceImages } from '../../stores/reference-images';
import { useReferences } from '../../stores/references';
import { boxOf, fitted, panned, pixelAt, zoomed } from './placement';
import { useReferenceColors } from './reference-colors';

const ZOOM_PER_WHEEL_PIXEL = 0.0012;
/** With Shift, for lining an image up. */
const FINE = 0.1;
/** From this magnification on, the image's pixels show as squares. */
const CRISP_FROM = 3;
/** Behind clear pixels, so that black line art and white both show. */
const PAPER = '#808080';
const KEY_MOVES: Record<string, [dx: number, dy: number, zoom: number]> = {
  ArrowLeft: [-1, 0, 1],
  ArrowRight: [1, 0, 1],
  ArrowUp: [0, -1, 1],
  ArrowDown: [0, 1, 1],
  '+': [0, 0, 1.25],
  '=': [0, 0, 1.25],
  '-': [0, 0, 0.8],
};

const props = defineProps<{ file: string }>();
const [colors, images, references] = [useReferenceColors(), useReferenceImages(), useReferences()];
const canvas = useTemplateRef('canvas');
const [{ width, height }, { pixelRatio }] = [useElementSize(canvas), useDevicePixelRatio()];
const sampler = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
const hovered = shallowRef<{ x: number; y: number; color?: string }>();

const loaded = computed(() => images.loaded.get(props.file));
const bitmap = computed(() => loaded.value?.image?.bitmap);
const view = computed(() => {
  const [image, pane] = [bitmap.value, { width: width.value, height: height.value }];
  if (!image || pane.width < 1 || pane.height < 1) return undefined;
  const placement = references.placement ?? fitted(image, pane);
  return { image, pane, placement, box: boxOf(placement, image, pane) };
});

watchPostEffect(() => {
  if (!canvas.value) return;
  const ratio = pixelRatio.value;
  Object.assign(canvas.value, { width: Math.round(width.value * ratio), height: Math.round(height.value * ratio) });
  if (!view.value) return;
  const { image, box } = view.value;
  const context = canvas.value.getContext('2d', { willReadFrequently: true })!;
  context.imageSmoothingEnabled = (box.height * ratio) / image.height < CRISP_FROM;
  context.imageSmoothingQuality = 'medium';
  context.scale(ratio, ratio);
  context.fillStyle = PAPER;
  context.fillRect(box.left, box.top, box.width, box.height);
  context.drawImage(image, box.left, box.top, box.width, box.height);
});

/** From the file's own pixel, whatever the zoom. A clear one has no colour. */
function colorAt({ offsetX, offsetY }: MouseEvent): string | undefined {
  const pixel = view.value && pixelAt(view.value.box, view.value.image, offsetX, offsetY);
  if (!pixel) return undefined;
  sampler.clearRect(0, 0, 1, 1);
  sampler.drawImage(view.value!.image, ...pixel, 1, 1, 0, 0, 1, 1);
  const [red, green, blue, alpha] = sampler.getImageData(0, 0, 1, 1).data;
  return alpha > 0 ? bytesToHex([red, green, blue]) : undefined;
}

function pan(dx: number, dy: number): void {
  if (view.value) references.place(panned(view.value.placement, view.value.image, view.value.pane, dx, dy));
}

function zoom(factor: number, x: number, y: number): void {
  if (view.value) references.place(zoomed(view.value.placement, view.value.image, view.value.pane, factor, x, y));
}

function press(start: PointerEvent): void {
  drag(start, {
    move: (dx, dy, { shiftKey }) => (shiftKey ? pan(dx * FINE, dy * FINE) : pan(dx, dy)),
    click() {
      const color = start.button === 0 && colorAt(start);
      if (color) colors.take(color);
    },
  });
}

function turnWheel({ deltaX, deltaY, shiftKey, offsetX, offsetY }: WheelEvent): void {
  // Shift turns the wheel sideways on some systems.
  zoom(Math.exp(-ZOOM_PER_WHEEL_PIXEL * (shiftKey ? (deltaY || deltaX) * FINE : deltaY)), offsetX, offsetY);
}

function pressKey({ key, shiftKey }: KeyboardEvent): void {
  if (!Object.hasOwn(KEY_MOVES, key)) return;
  const [[dx, dy, factor], pixels] = [KEY_MOVES[key], shiftKey ? 1 : 1 / FINE];
  pan(dx * pixels, dy * pixels);
  zoom(factor, width.value / 2, height.value / 2);
}
</script>

<template>
  <div class="view" data-reference>
    <canvas
      ref="canvas"
      role="img"
      tabindex="0"
      :aria-label="`Reference ${basename(file)}`"
      :class="{ picking: colors.isPicking }"
      @pointerdown="press"
      @pointermove="
        hovered = colors.isPicking ? { x: $event.offsetX, y: $event.offsetY, color: colorAt($event) } : undefined
      "
      @pointerleave="hovered = undefined"
      @wheel.prevent="turnWheel"
      @keydown="pressKey"
      @dblclick="references.place(undefined)"
      @contextmenu.prevent
    />
    <p v-if="!bitmap" class="empty">
      {{ loaded?.problems.length ? `${basename(file)}: ${loaded.problems[0].message}. See Problems.` : 'Reading…' }}
    </p>
    <span
      v-if="colors.isPicking && hovered?.color"
      class="overlay-card inline loupe"
      :style="{ left: `min(${hovered.x + 14}px, 100% - 92px)`, top: `max(${hovered.y - 42}px, 2px)` }"
    >
      <i :style="{ background: hovered.color }" />{{ hovered.color }}
    </span>
  </div>
</template>

<style scoped>
.view {
  overflow: hidden;
  background: var(--window);
}

canvas {
  position: absolute;
  width: 100%;
  height: 100%;
  cursor: grab;
  touch-action: none;
}

canvas.picking {
  cursor: crosshair;
}

.empty {
  position: absolute;
  inset: 42% 0 auto;
  overflow-wrap: anywhere;
  pointer-events: none;
}

.loupe {
  padding: 3px 8px 3px 3px;
  pointer-events: none;
}

i {
  width: 22px;
  height: 22px;
  border-radius: var(--radius);
}
</style>
