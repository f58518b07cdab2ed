<script setup lang="ts">
import { onMounted, useTemplateRef } from 'vue';

const props = defineProps<{ label: string; value: string }>();
/** `done` brings the new name, or nothing if it is unchanged or the user gave up. */
const emit = defineEmits<{ done: [name: string | undefined] }>();
const input = useTemplateRef('input');
let isDone = false;

// A menu that has just closed takes the focus back first.
onMounted(() => setTimeout(() => (input.value?.focus(), input.value?.select())));

function finish(name = input.value?.value.trim()): void {
  if (!isDone) emit('done', name && name !== props.value ? name : undefined);
  isDone = true;
}
</script>

<template>
  <input
    ref="input"
    type="text"
    class="field"
    :aria-label="label"
    :value="value"
    @blur="finish()"
    @keydown.enter="finish()"
    @keydown.esc.stop="finish('')"
  />
</template>
