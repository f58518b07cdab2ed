<script setup lang="ts">
import { Camera, History, LayoutGrid, Rotate3d, Sun, Trash2 } from '@lucide/vue';
import IconButton from '../../controls/IconButton.vue';
import PixelCanvas from '../../controls/PixelCanvas.vue';
import { useCompare } from '../../stores/compare';
import { useNotices } from '../../stores/notices';
import { useViews } from '../../stores/views';

const [compare, notices, views] = [useCompare(), useNotices(), useViews()];
</script>

<template>
  <header class="inline">
    <button class="button" title="K" @click="notices.attempt(compare.takeSnapshot)"><Camera />Take snapshot</button>
    <span class="fill" />
    <button class="button" :aria-pressed="views.turntable === 'camera'" @click="views.toggleTurntable('camera')">
      <Rotate3d />Turn the camera
    </button>
    <button class="button" :aria-pressed="views.turntable === 'light'" @click="views.toggleTurntable('light')">
      <Sun />Turn the light
    </button>
    <button class="button" @click="notices.attempt(compare.makeContactSheet)"><LayoutGrid />Contact sheet</button>
  </header>
  <div class="snapshots scroll">
    <figure v-for="snapshot in compare.snapshots" :key="snapshot.name">
      <button
        :aria-label="`Compare with ${snapshot.name}`"
        :aria-pressed="compare.shown === snapshot"
        @click="compare.shown === snapshot ? (compare.shown = undefined) : compare.show(snapshot)"
      >
        <PixelCanvas :pixels="snapshot.pixels" />
      </button>
      <figcaption class="inline">
        <span class="fill ellipsis">{{ snapshot.name }}</span>
        <IconButton
          :label="`Go back to the values of ${snapshot.name}`"
          :icon="History"
          @click="compare.restore(snapshot)"
        />
        <IconButton :label="`Remove ${snapshot.name}`" :icon="Trash2" @click="compare.remove(snapshot)" />
      </figcaption>
    </figure>
    <p v-if="compare.snapshots.length === 0" class="empty fill">
      Take a snapshot, change something, and wipe between before and after.
    </p>
  </div>
</template>

<style scoped>
header {
  padding: 6px 8px 4px 12px;
}

.snapshots {
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
  align-content: start;
  padding: 4px 12px;
}

figure {
  width: 150px;
  margin: 0;
}

canvas {
  display: block;
  width: 150px;
  height: 96px;
  border-radius: 6px;
  object-fit: cover;
}

[aria-pressed='true'] canvas {
  box-shadow: 0 0 0 1.5px var(--accent);
}
</style>
