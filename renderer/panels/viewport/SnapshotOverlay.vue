<script setup lang="ts">
import { X } from '@lucide/vue';
import IconButton from '../../controls/IconButton.vue';
import PixelCanvas from '../../controls/PixelCanvas.vue';
import WipeHandle from '../../controls/WipeHandle.vue';
import { useCompare, type Snapshot } from '../../stores/compare';
import { useViewport } from '../../stores/viewport';

defineProps<{ snapshot: Snapshot }>();
const [compare, viewport] = [useCompare(), useViewport()];
</script>

<template>
  <div class="before" :style="{ clipPath: `inset(0 ${100 - compare.wipe * 100}% 0 0)` }">
    <PixelCanvas :pixels="snapshot.pixels" />
  </div>
  <WipeHandle v-model="compare.wipe" />
  <div class="overlay-card inline">
    {{ snapshot.name }} on the left
    <button v-if="viewport.camera !== snapshot.camera" class="button" @click="compare.show(snapshot)">
      Return to its camera
    </button>
    <IconButton label="Stop comparing" :icon="X" @click="compare.shown = undefined" />
  </div>
</template>

<style scoped>
.before {
  position: absolute;
  inset: 0;
  pointer-events: none;
}

/* The field of view is vertical, so matching heights keeps the halves in register after a resize. */
canvas {
  position: absolute;
  left: 50%;
  height: 100%;
  translate: -50%;
}

.overlay-card {
  right: 10px;
  bottom: 10px;
  padding: 3px 3px 3px 10px;
}
</style>
