<script setup lang="ts">
import { computed } from 'vue';
import type { Light } from '#shared/document/project';
import type { Vec3 } from '#shared/document/values';
import { useDocument } from '../../stores/document';
import { useSceneEdits } from '../../stores/scene-edits';
import { useSelection } from '../../stores/selection';
import { LIGHT_ICONS } from '../light-icons';
import AxisHandles from './AxisHandles.vue';
import { useGizmoSpace } from './use-gizmo-space';

const AIM_PIXELS = 110;

const [doc, scene, selection] = [useDocument(), useSceneEdits(), useSelection()];
const { place, reach, inSight, follow } = useGizmoSpace();

const gizmos = computed(() =>
  doc.project.lights
    .map((light) => {
      // The selected lamp can always be found and taken hold of.
      const handle = selection.light === light ? inSight(light.position) : light.position;
      return { light, handle, ...place(light.position), aim: reach(light.position, light.direction, -AIM_PIXELS) };
    })
    .filter(({ unitsPerPixel }) => unitsPerPixel > 0),
);

function move(start: PointerEvent, { id }: Light, from: Vec3): void {
  selection.selectLight(id);
  follow(start, from, (position) => scene.editLight(id, { position }));
}

function turn(start: PointerEvent, { id, position }: Light, aim: Vec3): void {
  follow(start, aim, (point) =>
    scene.editLight(id, { direction: position.map((value, axis) => value - point[axis]) as Vec3 }),
  );
}
</script>

<template>
  <g v-for="{ light, handle, x, y, aim, unitsPerPixel } in gizmos" :key="light.id" :opacity="light.hidden ? 0.4 : 1">
    <template v-if="selection.light === light">
      <circle
        v-if="light.type === 'point'"
        :cx="x"
        :cy="y"
        :r="light.range / unitsPerPixel"
        fill="none"
        :stroke="light.color"
        stroke-dasharray="3 5"
        opacity="0.6"
      />
      <g v-else class="handle" aria-label="Aim the light" @pointerdown="turn($event, light, aim)">
        <line :x1="x" :y1="y" :x2="place(aim).x" :y2="place(aim).y" :stroke="light.color" stroke-dasharray="4 3" />
        <circle :cx="place(aim).x" :cy="place(aim).y" r="6" fill="#17191c" :stroke="light.color" stroke-width="2" />
      </g>
      <AxisHandles :at="light.position" @move="scene.editLight(light.id, { position: $event })" />
    </template>
    <g
      class="handle"
      :aria-label="`Move ${light.name}`"
      :transform="`translate(${place(handle).x} ${place(handle).y})`"
      @pointerdown="move($event, light, handle)"
    >
      <circle r="12" fill="#17191cdd" :stroke="light.color" stroke-width="1.5" />
      <component :is="LIGHT_ICONS[light.type]" x="-7" y="-7" :size="14" :color="light.color" />
    </g>
  </g>
</template>
