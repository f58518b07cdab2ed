<script setup lang="ts">
import { computed } from 'vue';
import { drag } from '../../controls/drag';
import { toCameraSpace } from '../../engine/camera-moves';
import { useDocument } from '../../stores/document';
import { useSceneEdits } from '../../stores/scene-edits';
import { useViewport } from '../../stores/viewport';

const DRAG_PIXELS = 260;
const KEY_STEP = 0.02;

const [doc, scene, viewport] = [useDocument(), useSceneEdits(), useViewport()];
const sun = computed(() => {
  const { direction } = doc.project.sun;
  const [x, y, z] = toCameraSpace(viewport.camera, direction).map((value) => value / Math.hypot(...direction));
  return { x: x * 22, y: -y * 22, isBehind: z < 0 };
});
</script>

<template>
  <svg
    viewBox="-30 -30 60 60"
    tabindex="0"
    role="button"
    aria-label="Turn the main light"
    @pointerdown="drag($event, { move: (dx, dy) => scene.turnSun(dx / DRAG_PIXELS, dy / DRAG_PIXELS) })"
    @keydown.left="scene.turnSun(-KEY_STEP, 0)"
    @keydown.right="scene.turnSun(KEY_STEP, 0)"
    @keydown.up="scene.turnSun(0, -KEY_STEP)"
    @keydown.down="scene.turnSun(0, KEY_STEP)"
  >
    <title>Drag to turn the main light. It is hollow while behind the scene.</title>
    <circle r="22" fill="#17191c88" stroke="#ffffff55" />
    <line :x2="sun.x" :y2="sun.y" stroke="#ffffff88" :stroke-dasharray="sun.isBehind ? 2 : 0" />
    <circle r="1.5" fill="#ffffff88" />
    <circle
      :cx="sun.x"
      :cy="sun.y"
      r="4.5"
      :fill="sun.isBehind ? '#17191c' : '#ffe08a'"
      stroke="#ffe08a"
      stroke-width="1.5"
    />
  </svg>
</template>

<style scoped>
svg {
  position: absolute;
  top: 6px;
  right: 6px;
  width: 64px;
  outline: none;
  cursor: grab;
}

svg:focus-visible circle:first-of-type {
  stroke: var(--accent);
}
</style>
