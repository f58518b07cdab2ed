<script setup lang="ts" generic="Tab extends string">
import { toLabel } from '#shared/shader/parameters';

defineProps<{ tabs: readonly Tab[] }>();
const current = defineModel<Tab | undefined>({ required: true });
</script>

<template>
  <div class="tabs inline" role="tablist">
    <button
      v-for="tab in tabs"
      :key="tab"
      class="tab inline"
      role="tab"
      :aria-selected="tab === current"
      @click="current = tab"
    >
      {{ toLabel(tab) }}
      <slot name="badge" :tab="tab" />
    </button>
    <span class="fill" />
    <slot />
  </div>
</template>

<style scoped>
.tabs {
  flex: none;
  gap: 0;
  height: 32px;
  padding: 0 4px;
  border-bottom: 1px solid var(--window);
}

.tab {
  height: 100%;
  padding: 0 10px;
  color: var(--muted);
}

.tab:hover,
.tab[aria-selected='true'] {
  color: var(--text);
}

.tab[aria-selected='true'] {
  box-shadow: inset 0 -2px var(--accent);
}
</style>
