<script setup lang="ts">
import type { Value } from '#shared/document/values';
import { isNameTaken } from '#shared/graph/compile';
import { renameProperty } from '#shared/graph/edits';
import { IDENTIFIER, propertySchema, type Property } from '#shared/graph/graph';
import ParameterField from '../../controls/ParameterField.vue';
import PropertyRow from '../../controls/PropertyRow.vue';
import VectorField from '../../controls/VectorField.vue';
import { useGraphFile } from '../stores/graph-file';
import { useNotices } from '../../stores/notices';
import TextRow from './TextRow.vue';

const props = defineProps<{ property: Property }>();
const emit = defineEmits<{ renamed: [name: string] }>();
const [file, notices] = [useGraphFile(), useNotices()];

function set(change: Partial<Property>): void {
  const next = { ...props.property, ...change };
  if (!propertySchema.safeParse(next).success || (next.range && next.range[0] >= next.range[1])) return;
  if (next.range && next.range[0] <= 0) next.logarithmic = undefined;
  file.edit(({ properties }) => (properties[properties.findIndex(({ name }) => name === next.name)] = next));
}

function rename(name: string): void {
  const isFree = !isNameTaken(name, file.library) && !file.graph!.properties.some((other) => other.name === name);
  if (!IDENTIFIER.test(name) || !isFree) {
    notices.status = isFree ? 'A name is a letter, then letters, digits or _' : `The name ${name} is taken`;
    return;
  }
  file.edit((graph) => renameProperty(graph, props.property.name, name));
  emit('renamed', name);
}

function setOptions(text: string): void {
  const options = text.split(',').map((option) => option.trim());
  const kept = (value?: Value): string => options.find((option) => option === value) ?? options[0];
  const { default: usual, backgroundDefault } = props.property;
  set({ options, default: kept(usual), backgroundDefault: backgroundDefault && kept(backgroundDefault) });
}

function remove(): void {
  file.edit((graph) => (graph.properties = graph.properties.filter(({ name }) => name !== props.property.name)));
}
</script>

<template>
  <div class="settings">
    <TextRow label="Name" :text="property.name" @change="rename" />
    <TextRow label="Label" :text="property.label" @change="set({ label: $event || property.name })" />
    <TextRow label="Group" :text="property.group" @change="set({ group: $event || undefined })" />
    <TextRow label="Tooltip" :text="property.tooltip" @change="set({ tooltip: $event || undefined })" />
    <TextRow v-if="property.options" label="Choices" :text="property.options.join(', ')" @change="setOptions" />
    <PropertyRow v-if="['float', 'int', 'vector'].includes(property.kind)" label="Range">
      <input
        type="checkbox"
        aria-label="Has a range"
        :checked="Boolean(property.range)"
        @change="set({ range: property.range ? undefined : [0, 1], logarithmic: undefined })"
      />
      <VectorField
        v-if="property.range"
        label="Range"
        :model-value="property.range"
        @update:model-value="set({ range: $event })"
      />
    </PropertyRow>
    <PropertyRow
      label="Global"
      tooltip="One value for the whole project, shared by every shader that has a global of this name"
    >
      <input
        type="checkbox"
        aria-label="Global"
        :checked="property.global"
        @change="set({ global: !property.global || undefined, backgroundDefault: undefined })"
      />
    </PropertyRow>
    <PropertyRow
      v-if="file.graph!.kind === 'material' && !property.global"
      label="Per role"
      tooltip="A separate default for background objects"
      :stacked="property.kind === 'ramp'"
    >
      <input
        type="checkbox"
        aria-label="Per role"
        :checked="property.backgroundDefault !== undefined"
        @change="set({ backgroundDefault: property.backgroundDefault === undefined ? property.default : undefined })"
      />
      <ParameterField
        v-if="property.backgroundDefault !== undefined"
        :parameter="{ ...property, label: 'Background default' }"
        :value="property.backgroundDefault"
        @change="set({ backgroundDefault: $event })"
      />
    </PropertyRow>
    <PropertyRow label=""><button class="button fill" @click="remove">Remove</button></PropertyRow>
  </div>
</template>

<style scoped>
.settings {
  margin: 2px 0 6px;
  padding: 4px 0;
  background: var(--raised);
}
</style>
