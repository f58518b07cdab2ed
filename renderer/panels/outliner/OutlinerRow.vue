<script setup lang="ts">
import { Eye, EyeOff } from '@lucide/vue';
import type { Component } from 'vue';
import IconButton from '../../controls/IconButton.vue';

withDefaults(
  defineProps<{
    label: string;
    icon?: Component;
    selected?: boolean;
    /** Absent where the thing cannot be hidden. */
    hidden?: boolean;
    note?: string;
  }>(),
  { hidden: undefined },
);
defineEmits<{ select: [event: MouseEvent]; toggle: [] }>();
</script>

<template>
  <div class="row inline" :class="{ selected, hidden }">
    <slot name="before" />
    <button
      class="name inline fill"
      :aria-label="label"
      :aria-current="selected"
      :title="label"
      @click="$emit('select', $event)"
    >
      <slot name="icon"><component :is="icon" class="muted" /></slot>
      <span class="ellipsis">{{ label }}</span>
      <span class="note muted ellipsis fill">{{ note }}</span>
    </button>
    <span class="actions inline">
      <slot />
      <IconButton
        v-if="hidden !== undefined"
        :label="`${hidden ? 'Show' : 'Hide'} ${label}`"
        :icon="hidden ? EyeOff : Eye"
        @click="$emit('toggle')"
      />
    </span>
  </div>
</template>

<style scoped>
.row {
  gap: 0;
  padding: 0 4px 0 var(--indent, 10px);
}

.row:hover {
  background: var(--raised);
}

.row.selected {
  background: var(--accent-wash);
  color: var(--accent);
}

.name {
  gap: 6px;
  height: var(--row);
}

.hidden .name {
  opacity: 0.45;
}

.note {
  padding-right: 4px;
  font-size: 11px;
  text-align: right;
}

.actions {
  gap: 0;
}

.row:not(:hover, :has(:focus-visible), .hidden) .actions {
  width: 0;
  overflow: hidden;
}
</style>
