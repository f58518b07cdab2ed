<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { computed, shallowRef, useTemplateRef } from 'vue';
import { toHex, toLinearRgba } from '#shared/color';
import { MAX_RAMP_STOPS, type Ramp } from '#shared/document/values';
import { sortedStops } from '#shared/ramp';
import { useGesture } from '../stores/undo';
import ColorField from './ColorField.vue';
import { clamp, drag, shareOf } from './drag';
import IconButton from './IconButton.vue';
import NumberField from './NumberField.vue';
import type { LinkAccess } from './parameter-access';
import SelectField from './SelectField.vue';

type Stop = Ramp['stops'][number];

const props = defineProps<{ label: string; link?: LinkAccess }>();
const ramp = defineModel<Ramp>({ required: true });
const bar = useTemplateRef('bar');
const chosen = shallowRef(Infinity);
const index = computed(() => Math.min(chosen.value, ramp.value.stops.length - 1));
const sorted = computed(() => sortedStops(ramp.value));

const gradient = computed(() => {
  const stops = sorted.value.map(({ color, position }, at) => {
    const end = ramp.value.blend === 'steps' ? (sorted.value[at + 1]?.position ?? 1) : position;
    return `${color} ${position * 100}% ${end * 100}%`;
  });
  return `linear-gradient(to right in srgb-linear, ${stops.join()})`;
});

/** For each stop, the palette colour that it follows. */
const ids = computed(() => ramp.value.stops.map((_, at) => props.link?.current?.[at] ?? null));
const stopLink = computed(
  (): LinkAccess | undefined =>
    props.link && {
      current: ids.value[index.value] ?? undefined,
      set: (id) => props.link!.set(ids.value.with(index.value, (id as string | undefined) ?? null)),
    },
);

function write(to: Partial<Ramp>, links = ids.value): void {
  useGesture().inOneStep(() => {
    ramp.value = { ...ramp.value, ...to };
    props.link?.set(links.some(Boolean) ? links : undefined);
  });
}

function change(to: Partial<Stop>): void {
  const { stops } = ramp.value;
  write({ stops: stops.with(index.value, { ...stops[index.value], ...to }) });
}

const positionOf = (event: MouseEvent): number => Number(shareOf(bar.value!, event)[0].toFixed(3));

function dragStop(start: PointerEvent, stop: number): void {
  chosen.value = stop;
  drag(start, { move: (_, __, event) => change({ position: positionOf(event) }) });
}

/** The new stop takes a colour between its neighbours', so that it shows at once. */
function add(event: PointerEvent): void {
  const { stops } = ramp.value;
  if (stops.length >= MAX_RAMP_STOPS) return;
  const position = positionOf(event);
  const before = sorted.value.findLast((stop) => stop.position <= position) ?? sorted.value[0];
  const after = sorted.value.find((stop) => stop.position > position) ?? before;
  const share =
    ramp.value.blend === 'steps' || after === before
      ? 0.5
      : (position - before.position) / (after.position - before.position);
  const [from, to] = [toLinearRgba(before.color), toLinearRgba(after.color)];
  write({ stops: [...stops, { position, color: toHex(from.map((value, at) => value + (to[at] - value) * share)) }] });
  dragStop(event, stops.length);
}

function remove(): void {
  const { stops } = ramp.value;
  if (stops.length > 1) write({ stops: stops.toSpliced(index.value, 1) }, ids.value.toSpliced(index.value, 1));
}

function nudge(by: number): void {
  change({ position: clamp(Number((ramp.value.stops[index.value].position + by).toFixed(3)), 0, 1) });
}
</script>

<template>
  <div class="ramp fill">
    <div ref="bar" class="bar" :style="{ background: gradient }" title="Click to add a stop" @pointerdown.left="add">
      <button
        v-for="(stop, at) in ramp.stops"
        :key="at"
        class="stop"
        :class="{ chosen: at === index }"
        :style="{ left: `${stop.position * 100}%`, background: stop.color }"
        :aria-label="`${props.label} stop ${at + 1}`"
        title="Drag to move"
        @pointerdown.stop="dragStop($event, at)"
        @focus="chosen = at"
        @keydown.left.prevent="nudge(-0.01)"
        @keydown.right.prevent="nudge(0.01)"
        @keydown.delete.prevent="remove"
      />
    </div>
    <div class="inline">
      <ColorField
        label="Stop colour"
        :link="stopLink"
        :model-value="ramp.stops[index].color"
        @update:model-value="change({ color: $event })"
      />
      <NumberField
        label="Stop position"
        :range="[0, 1]"
        :model-value="ramp.stops[index].position"
        @update:model-value="change({ position: $event })"
      />
      <SelectField
        label="Blend"
        :choices="['steps', 'smooth'] as const"
        :model-value="ramp.blend"
        @update:model-value="write({ blend: $event })"
      />
      <IconButton label="Remove stop" :icon="Trash2" :disabled="ramp.stops.length < 2" @click="remove" />
    </div>
  </div>
</template>

<style scoped>
.ramp {
  display: grid;
  gap: 12px;
  padding-bottom: 4px;
}

select {
  min-width: 72px;
}

.bar {
  position: relative;
  height: 28px;
  border-radius: var(--radius);
  cursor: copy;
}

.stop {
  position: absolute;
  bottom: -8px;
  width: 11px;
  height: 17px;
  border: 2px solid #aab2b8;
  border-radius: 6px 6px 3px 3px;
  box-shadow: 0 0 0 1px #000a;
  translate: -50%;
  cursor: ew-resize;
}

.stop.chosen {
  z-index: 1;
  border-color: var(--accent);
  box-shadow: 0 0 0 2px var(--accent-fill);
}
</style>
