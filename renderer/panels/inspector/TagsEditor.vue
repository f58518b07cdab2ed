<script setup lang="ts">
import { computed } from 'vue';
import FoldGroup from '../../controls/FoldGroup.vue';
import PropertyRow from '../../controls/PropertyRow.vue';
import { materialKey } from '../../engine/status';
import { useEngine } from '../../stores/engine';
import type { SelectedMaterial } from '../../stores/selection';
import { useShaderEdits } from '../../stores/shader-edits';

const props = defineProps<{ material: SelectedMaterial }>();
const [engine, edits] = [useEngine(), useShaderEdits()];

const tags = computed(() => {
  const { modelId, name, look } = props.material;
  return { ...engine.status.tags.get(materialKey(modelId, name)), ...look.tags };
});

function set(name: string, value = ''): void {
  edits.editLook((look) => (value.trim() ? (look.tags[name] = value.trim()) : delete look.tags[name]));
}

function add({ target }: Event): void {
  const field = target as HTMLInputElement;
  const [, name, value] = /^\s*([a-z]\w*)\s*=(.+)$/i.exec(field.value) ?? [];
  field.setCustomValidity(name || !field.value ? '' : 'Write a name, = and a value, such as Team=Red.');
  if (!field.reportValidity() || !name) return;
  set(name, value);
  field.value = '';
}
</script>

<template>
  <FoldGroup title="Tags">
    <PropertyRow
      v-for="(value, name) in tags"
      :key="name"
      :label="name"
      tooltip="Views choose a sub-shader by a tag's value."
      :is-set="name in material.look.tags"
      @reset="set(name)"
    >
      <input
        type="text"
        class="field"
        :aria-label="name"
        :value="value"
        @change="set(name, ($event.target as HTMLInputElement).value)"
      />
    </PropertyRow>
    <PropertyRow label="New tag">
      <input type="text" class="field" aria-label="New tag" placeholder="Name=Value" @change="add" />
    </PropertyRow>
  </FoldGroup>
</template>
