<script setup lang="ts" generic="Vector extends number[]">
import NumberField from './NumberField.vue';

defineProps<{ label: string; range?: [number, number]; logarithmic?: boolean; step?: number }>();
const vector = defineModel<Vector>({ required: true });
</script>

<template>
  <div class="inline fill">
    <NumberField
      v-for="(component, index) in vector"
      :key="index"
      v-bind="{ range, logarithmic, step }"
      :label="`${label} ${'XYZW'[index]}`"
      :model-value="component"
      @update:model-value="vector = vector.with(index, $event) as Vector"
    />
  </div>
</template>
