<script setup lang="ts" generic="Choice extends string">
import { toLabel } from '#shared/shader/parameters';

defineProps<{ label: string; choices: readonly (Choice | { value: Choice; label: string })[] }>();
const chosen = defineModel<Choice>({ required: true });
</script>

<template>
  <select v-model="chosen" class="field fill" :aria-label="label">
    <template v-for="(choice, index) in choices" :key="index">
      <option v-if="typeof choice === 'string'" :value="choice">{{ toLabel(choice) }}</option>
      <option v-else :value="choice.value">{{ choice.label }}</option>
    </template>
  </select>
</template>

<style scoped>
select {
  padding-left: 3px;
}
</style>
