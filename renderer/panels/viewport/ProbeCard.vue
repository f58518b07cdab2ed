<script setup lang="ts">
import { useElementSize, watchThrottled } from '@vueuse/core';
import { computed, shallowRef, useTemplateRef } from 'vue';
import { clamp } from '../../controls/drag';
import type { ProbeReading } from '../../engine/probe';
import { useEngine } from '../../stores/engine';
import { useViewport } from '../../stores/viewport';

const GAP = 20;
const READ_EVERY_MS = 40;

const props = defineProps<{ x: number; y: number }>();
const [store, viewport] = [useEngine(), useViewport()];
const reading = shallowRef<ProbeReading>();
const card = useElementSize(useTemplateRef('element'), undefined, { box: 'border-box' });

watchThrottled(
  () => [props.x, props.y, viewport.frame, store.status],
  () => {
    const { pixelRatio } = viewport.size;
    if (store.engine.isDrawable)
      reading.value = store.engine.probe.read(viewport.frame, props.x * pixelRatio, props.y * pixelRatio);
  },
  { throttle: READ_EVERY_MS, immediate: true },
);

const place = computed(() => {
  const { width, height, pixelRatio } = viewport.size;
  const fitsRight = props.x + GAP + card.width.value < width / pixelRatio;
  const left = fitsRight ? props.x + GAP : props.x - GAP - card.width.value;
  return {
    left: `${Math.max(left, 0)}px`,
    top: `${clamp(props.y + GAP, 0, height / pixelRatio - card.height.value - 6)}px`,
  };
});

function format(number: number): string {
  const size = Math.abs(number);
  return size >= 1e5 || (size > 0 && size < 1e-3) ? number.toExponential(1) : number.toFixed(size >= 100 ? 1 : 3);
}
</script>

<template>
  <section v-if="reading" ref="element" class="overlay-card card" aria-label="Probe" :style="place">
    <div class="ellipsis">
      <strong>{{ reading.object }}</strong> <span class="muted">{{ reading.material }}</span>
    </div>
    <table>
      <tbody>
        <tr
          v-for="({ name, numbers, isPublished }, index) in reading.values"
          :key="index"
          :class="{ published: isPublished }"
        >
          <th>{{ name }}</th>
          <td v-for="(number, component) in numbers" :key="component" :class="{ invalid: !Number.isFinite(number) }">
            {{ format(number) }}
          </td>
          <td v-if="numbers.length === 0" class="muted">–</td>
        </tr>
      </tbody>
    </table>
  </section>
</template>

<style scoped>
.card {
  width: max-content;
  max-width: 420px;
  font-size: 11px;
  pointer-events: none;
}

table {
  margin-top: 4px;
  border-collapse: collapse;
}

th {
  padding: 0 6px 0 0;
  color: var(--muted);
  font-weight: normal;
  text-align: left;
}

.published th {
  color: var(--accent);
}

td {
  min-width: 50px;
  padding: 0;
  text-align: right;
}

.invalid {
  color: var(--error);
}
</style>
