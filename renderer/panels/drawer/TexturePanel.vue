<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import PropertyRow from '../../controls/PropertyRow.vue';
import SelectField from '../../controls/SelectField.vue';
import { useEngine } from '../../stores/engine';
import OcclusionEditor from './OcclusionEditor.vue';

const engine = useEngine();
const chosen = shallowRef(0);
const maps = computed(() => engine.status.occlusionMaps);
const index = computed(() => Math.min(chosen.value, maps.value.length - 1));
const choices = computed(() => maps.value.map(({ name }, at) => ({ value: String(at), label: name })));
</script>

<template>
  <OcclusionEditor v-if="maps.length > 0" :key="maps[index].name" :map="maps[index]">
    <PropertyRow label="Occlusion map">
      <SelectField
        label="Map to show"
        :choices="choices"
        :model-value="String(index)"
        @update:model-value="chosen = Number($event)"
      />
    </PropertyRow>
  </OcclusionEditor>
  <p v-else class="empty">
    Give a material an occlusion map. It is cleaned at once, and compared with the raw one here.
  </p>
</template>
