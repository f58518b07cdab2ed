<script setup lang="ts">
import { computed, nextTick, shallowRef, useTemplateRef } from 'vue';
import { parseNumber } from '#shared/shader/parameter-values';
import { clamp, drag } from './drag';

const props = defineProps<{
  label: string;
  range?: [number, number];
  integer?: boolean;
  logarithmic?: boolean;
  /** Without a range: the change for each pixel dragged. */
  step?: number;
}>();
const value = defineModel<number>({ required: true });
const input = useTemplateRef('input');
const typed = shallowRef<string>();

const warp = (number: number): number => (props.logarithmic ? Math.log(Math.max(number, 1e-12)) : number);
const shown = computed(() => String(Number(value.value.toPrecision(Math.abs(value.value) >= 1000 ? 6 : 4))));
const share = computed(() => {
  const [low, high] = props.range?.map(warp) ?? [];
  return props.range ? clamp((warp(value.value) - low) / (high - low), 0, 1) : 0;
});

function set(number: number): void {
  const limited = props.range ? clamp(number, ...props.range) : number;
  value.value = props.integer ? Math.round(limited) : limited;
}

/** Rounded to what a drag can mean, so that files hold tidy numbers. */
function moved(from: number, widths: number): number {
  const [low, high] = props.range?.map(warp) ?? [
    0,
    150 * (props.step ?? Math.max(Math.abs(from) / 100, props.integer ? 0.1 : 0.01)),
  ];
  const next = warp(from) + widths * (high - low);
  if (props.logarithmic) return Number(Math.exp(next).toPrecision(3));
  return Number(next.toFixed(clamp(Math.ceil(3 - Math.log10(high - low)), 0, 12)));
}

function scrub(event: PointerEvent): void {
  if (event.button !== 0) return;
  const from = value.value;
  const width = Math.max((event.currentTarget as HTMLElement).clientWidth, 150);
  let travel = 0;
  drag(event, {
    click: startTyping,
    move: (dx, _, { shiftKey }) => set(moved(from, (travel += dx / (shiftKey ? 10 : 1)) / width)),
  });
}

function nudge(direction: number): void {
  set(props.integer && !props.logarithmic ? value.value + direction : moved(value.value, direction / 100));
}

async function startTyping(): Promise<void> {
  typed.value = shown.value;
  await nextTick();
  input.value?.focus();
  input.value?.select();
}

function commit(): void {
  const number =
    typed.value === undefined || typed.value === shown.value ? NaN : parseNumber(typed.value.replace(',', '.'));
  typed.value = undefined;
  if (Number.isFinite(number)) set(number);
}
</script>

<template>
  <input
    v-if="typed !== undefined"
    ref="input"
    v-model="typed"
    type="text"
    class="field number"
    :aria-label="label"
    @blur="commit"
    @keydown.enter="commit"
    @keydown.esc.stop="typed = undefined"
  />
  <div
    v-else
    class="field number ellipsis"
    tabindex="0"
    :role="range ? 'slider' : 'spinbutton'"
    :aria-label="label"
    :aria-valuenow="value"
    :aria-valuemin="range?.[0]"
    :aria-valuemax="range?.[1]"
    :style="{ '--share': `${share * 100}%` }"
    @pointerdown="scrub"
    @keydown.enter.prevent="startTyping"
    @keydown.left.prevent="nudge(-1)"
    @keydown.right.prevent="nudge(1)"
  >
    {{ shown }}
  </div>
</template>

<style scoped>
.number {
  flex: 1;
  padding: 0 4px;
  line-height: var(--row);
  text-align: center;
}

div.number {
  background-image: linear-gradient(to right, var(--accent-fill) var(--share), transparent var(--share));
  cursor: ew-resize;
}
</style>
