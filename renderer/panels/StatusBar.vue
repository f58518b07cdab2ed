<script setup lang="ts">
import { Cpu, LoaderCircle } from '@lucide/vue';
import { computed } from 'vue';
import { useEngine } from '../stores/engine';
import { useNotices } from '../stores/notices';

const [engine, notices] = [useEngine(), useNotices()];
const cleaning = computed(() => engine.status.occlusionMaps.find(({ progress }) => progress !== undefined));
</script>

<template>
  <footer class="inline muted">
    <LoaderCircle v-if="notices.activity || engine.status.isBusy" class="spinner" />
    <span class="ellipsis fill" role="status">{{ notices.activity ?? notices.status }}</span>
    <span v-if="cleaning" class="inline"
      >Cleaning {{ cleaning.name }}<progress :value="cleaning.progress" aria-label="Cleaning"
    /></span>
    <span v-else class="ellipsis">Drag to orbit · right-drag to pan · Shift-drag to turn the light</span>
    <span v-if="engine.gpu.isSoftware" class="software inline" :title="engine.gpu.name"
      ><Cpu />No GPU: software WebGL</span
    >
  </footer>
</template>

<style scoped>
footer {
  gap: 8px;
  height: 24px;
  padding: 0 10px;
  font-size: 11px;
}

[role='status'] {
  color: var(--text);
}

.software {
  flex: none;
  margin-left: 8px;
  color: var(--warning);
}

.spinner {
  animation: spin 1s steps(8) infinite;
}

@keyframes spin {
  to {
    rotate: 1turn;
  }
}
</style>
