<script setup lang="ts">
import { computed } from 'vue';
import type { Light } from '#shared/document/project';
import type { Vec3 } from '#shared/document/values';
import { drag } from '../../controls/drag';
import { dragPoint, project, stepAlong } from '../../engine/camera-moves';
import { useDocument } from '../../stores/document';
import { useSceneEdits } from '../../stores/scene-edits';
import { useSelection } from '../../stores/selection';
import { useViewport } from '../../stores/viewport';
import { LIGHT_ICONS } from '../light-icons';

const AXES: { name: string; axis: Vec3; color: string }[] = [
  { name: 'X', axis: [1, 0, 0], color: '#ff6b6b' },
  { name: 'Y', axis: [0, 1, 0], color: '#8fdc72' },
  { name: 'Z', axis: [0, 0, 1], color: '#6ba8ff' },
];
const AXIS_PIXELS = 64;
const AIM_PIXELS = 110;

const [doc, scene, selection, viewport] = [useDocument(), useSceneEdits(), useSelection(), useViewport()];
const height = computed(() => viewport.size.height / viewport.size.pixelRatio);

/** In CSS pixels from the viewport's centre. */
function toScreen(point: Vec3): { x: number; y: number } {
  const { x, y } = project(viewport.camera, point);
  return { x: x * height.value, y: y * height.value };
}

const gizmos = computed(() =>
  doc.project.lights.flatMap((light) => {
    const unitsPerPixel = project(viewport.camera, light.position).span / height.value;
    if (!(unitsPerPixel > 0)) return [];
    const aim = stepAlong(light.position, light.direction, -AIM_PIXELS * unitsPerPixel);
    const axes = AXES.map((axis) => ({
      ...axis,
      ...toScreen(stepAlong(light.position, axis.axis, AXIS_PIXELS * unitsPerPixel)),
    }));
    return [
      { light, ...toScreen(light.position), axes, aim, aimAt: toScreen(aim), reach: light.range / unitsPerPixel },
    ];
  }),
);

function follow(start: PointerEvent, from: Vec3, apply: (point: Vec3) => void, axis?: Vec3): void {
  let point = from;
  drag(start, {
    move: (dx, dy) => apply((point = dragPoint(viewport.camera, point, dx / height.value, dy / height.value, axis))),
  });
}

function move(start: PointerEvent, light: Light, axis?: Vec3): void {
  selection.selectLight(light.id);
  follow(start, light.position, (position) => scene.editLight(light.id, { position }), axis);
}

function turn(start: PointerEvent, { id, position }: Light, aim: Vec3): void {
  follow(start, aim, (point) =>
    scene.editLight(id, { direction: position.map((value, axis) => value - point[axis]) as Vec3 }),
  );
}
</script>

<template>
  <svg class="gizmos">
    <g v-for="{ light, x, y, axes, aim, aimAt, reach } in gizmos" :key="light.id" :opacity="light.hidden ? 0.4 : 1">
      <template v-if="selection.light === light">
        <circle
          v-if="light.type === 'point'"
          :cx="x"
          :cy="y"
          :r="reach"
          fill="none"
          :stroke="light.color"
          stroke-dasharray="3 5"
          opacity="0.6"
        />
        <g
          v-if="light.type !== 'point'"
          class="handle"
          aria-label="Aim the light"
          @pointerdown="turn($event, light, aim)"
        >
          <line :x1="x" :y1="y" :x2="aimAt.x" :y2="aimAt.y" :stroke="light.color" stroke-dasharray="4 3" />
          <circle :cx="aimAt.x" :cy="aimAt.y" r="6" fill="#17191c" :stroke="light.color" stroke-width="2" />
        </g>
        <g
          v-for="end in axes"
          :key="end.name"
          class="handle"
          :aria-label="`Move along ${end.name}`"
          @pointerdown="move($event, light, end.axis)"
        >
          <line :x1="x" :y1="y" :x2="end.x" :y2="end.y" stroke="transparent" stroke-width="12" />
          <line :x1="x" :y1="y" :x2="end.x" :y2="end.y" :stroke="end.color" stroke-width="2" />
          <circle :cx="end.x" :cy="end.y" r="5" :fill="end.color" />
        </g>
      </template>
      <g
        class="handle"
        :aria-label="`Move ${light.name}`"
        :transform="`translate(${x} ${y})`"
        @pointerdown="move($event, light)"
      >
        <circle r="12" fill="#17191cdd" :stroke="light.color" stroke-width="1.5" />
        <component :is="LIGHT_ICONS[light.type]" x="-7" y="-7" :size="14" :color="light.color" />
      </g>
    </g>
  </svg>
</template>

<style scoped>
.gizmos {
  position: absolute;
  top: 50%;
  left: 50%;
  overflow: visible;
  pointer-events: none;
}

.handle {
  cursor: grab;
  pointer-events: all;
}

.handle:hover {
  filter: brightness(1.3);
}
</style>
