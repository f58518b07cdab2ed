<script setup lang="ts">
import { computed } from 'vue';
import type { Vec3 } from '#shared/document/values';
import { useGizmoSpace } from './use-gizmo-space';

const AXES: { name: string; axis: Vec3; color: string }[] = [
  { name: 'X', axis: [1, 0, 0], color: '#ff6b6b' },
  { name: 'Y', axis: [0, 1, 0], color: '#8fdc72' },
  { name: 'Z', axis: [0, 0, 1], color: '#6ba8ff' },
];
const AXIS_PIXELS = 64;

const props = defineProps<{ at: Vec3 }>();
const emit = defineEmits<{ move: [to: Vec3] }>();
const { place, reach, follow } = useGizmoSpace();

const origin = computed(() => place(props.at));
const ends = computed(() =>
  origin.value.unitsPerPixel > 0
    ? AXES.map((end) => ({ ...end, ...place(reach(props.at, end.axis, AXIS_PIXELS)) }))
    : [],
);
</script>

<template>
  <g
    v-for="{ name, axis, color, x, y } in ends"
    :key="name"
    class="handle"
    :aria-label="`Move along ${name}`"
    @pointerdown="follow($event, at, (to) => emit('move', to), axis)"
  >
    <line :x1="origin.x" :y1="origin.y" :x2="x" :y2="y" stroke="transparent" stroke-width="12" />
    <line :x1="origin.x" :y1="origin.y" :x2="x" :y2="y" :stroke="color" stroke-width="2" />
    <circle :cx="x" :cy="y" r="5" :fill="color" />
  </g>
</template>
