<script setup lang="ts">
import type { Component } from 'vue';

withDefaults(defineProps<{ label: string; icon: Component; pressed?: boolean; shortcut?: string }>(), {
  pressed: undefined,
});
</script>

<template>
  <button
    class="icon-button"
    :aria-label="label"
    :title="shortcut ? `${label} (${shortcut})` : label"
    :aria-pressed="pressed"
  >
    <component :is="icon" />
  </button>
</template>

<style scoped>
.icon-button {
  display: inline-grid;
  flex: none;
  place-items: center;
  width: var(--row);
  height: var(--row);
  border-radius: var(--radius);
  color: var(--muted);
}

.icon-button:enabled:hover {
  background: var(--field-hover);
  color: var(--text);
}

.icon-button[aria-pressed='true'] {
  background: var(--accent-fill);
  color: #fff;
}
</style>
