<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import { reactive, shallowRef, useTemplateRef, watch, watchPostEffect } from 'vue';
import { clamp, drag } from '../../controls/drag';
import WipeHandle from '../../controls/WipeHandle.vue';
import type { MapPixels } from './occlusion-analysis.worker';
import { paintOcclusion } from './paint-occlusion';

const props = defineProps<{ pixels: MapPixels; specks: number[]; threshold?: number; showsIslands: boolean }>();
const canvas = useTemplateRef('canvas');
const size = useElementSize(useTemplateRef('frame'));
const wipe = shallowRef(0.5);
const view = reactive({ x: 0, y: 0, zoom: 1 });

/** Across the whole width, where texels are large enough to judge. */
function fit(): void {
  const { width, height } = props.pixels;
  Object.assign(view, { x: width / 2, y: height / 2, zoom: size.width.value / width || 1 });
}
watch([() => props.pixels.width, () => size.width.value > 0], fit, { immediate: true });

watchPostEffect(() => {
  const [width, height] = [Math.round(size.width.value), Math.round(size.height.value)];
  if (!canvas.value || width < 1 || height < 1) return;
  const target = new ImageData(width, height);
  paintOcclusion(target, props.pixels, {
    ...view,
    wipe: wipe.value,
    threshold: props.threshold,
    showsIslands: props.showsIslands,
  });
  Object.assign(canvas.value, { width, height })
    .getContext('2d', { willReadFrequently: true })!
    .putImageData(target, 0, 0);
});

function pan(dx: number, dy: number): void {
  view.x = clamp(view.x - dx / view.zoom, 0, props.pixels.width);
  view.y = clamp(view.y - dy / view.zoom, 0, props.pixels.height);
}

/** The texel under the pointer stays there. */
function zoom({ deltaY, offsetX, offsetY }: WheelEvent): void {
  const [x, y] = [offsetX - size.width.value / 2, offsetY - size.height.value / 2];
  const before = view.zoom;
  view.zoom = clamp(before * Math.exp(-deltaY * 0.002), 0.01, 64);
  pan(x * (1 - view.zoom / before), y * (1 - view.zoom / before));
}
</script>

<template>
  <div ref="frame" class="compare fill">
    <canvas
      ref="canvas"
      role="img"
      aria-label="Raw and clean occlusion"
      @pointerdown="drag($event, { move: pan })"
      @wheel.prevent="zoom"
      @dblclick="fit"
    />
    <WipeHandle v-if="pixels.clean" v-model="wipe" />
    <span
      v-for="(count, side) in specks"
      :key="side"
      class="overlay-card"
      :style="{ [side ? 'right' : 'left']: '6px' }"
    >
      {{ side ? 'Clean' : 'Raw' }}: {{ count.toLocaleString() }} specks
    </span>
  </div>
</template>

<style scoped>
.compare {
  position: relative;
  overflow: hidden;
  background: var(--window);
}

canvas {
  position: absolute;
  cursor: grab;
}

.overlay-card {
  top: 6px;
  padding: 3px 8px;
  pointer-events: none;
}
</style>
