<script setup lang="ts">
import { computed } from 'vue';
import type { Statistics } from '../../engine/engine';

const props = defineProps<{ statistics: Statistics & { frameMs: number } }>();
const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`;

const rows = computed(() => {
  const { frameMs, draws, triangles, programs, textureBytes, targetBytes } = props.statistics;
  return {
    'Frame time': `${frameMs.toFixed(1)} ms`,
    Draws: draws.toLocaleString(),
    Triangles: triangles.toLocaleString(),
    Programs: programs,
    'Texture memory': megabytes(textureBytes),
    'Render targets': megabytes(targetBytes),
  };
});
</script>

<template>
  <dl class="overlay-card" aria-label="Statistics">
    <template v-for="(value, name) in rows" :key="name">
      <dt class="muted">{{ name }}</dt>
      <dd>{{ value }}</dd>
    </template>
  </dl>
</template>

<style scoped>
dl {
  top: 10px;
  left: 10px;
  display: grid;
  grid-template-columns: auto 72px;
  margin: 0;
  pointer-events: none;
}

dd {
  margin: 0;
  text-align: right;
}
</style>
