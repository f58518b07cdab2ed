<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { computed, shallowRef } from 'vue';
import type { Value } from '#shared/document/values';
import type { NodeSeed, Property } from '#shared/graph/graph';
import { Names } from '#shared/graph/names';
import { typeOfProperty } from '#shared/graph/types';
import { isImageSlot } from '#shared/shader/definition';
import { toLabel } from '#shared/shader/parameters';
import type { Command } from '../../controls/command';
import CommandMenu from '../../controls/CommandMenu.vue';
import IconButton from '../../controls/IconButton.vue';
import ParameterField from '../../controls/ParameterField.vue';
import type { SlotContext } from '../../controls/slot-context';
import { useGraphFile } from '../stores/graph-file';
import { typeColor } from './node-views';
import PropertySettings from './PropertySettings.vue';

const NO_IMAGE = { file: null };
const STEPS = [
  { position: 0, color: '#8e86b4' },
  { position: 0.5, color: '#ffffff' },
];
const STARTERS: Record<string, Omit<Property, 'label'>> = {
  Number: { name: 'amount', kind: 'float', default: 0.5, range: [0, 1] },
  'Whole Number': { name: 'count', kind: 'int', default: 1 },
  Colour: { name: 'tint', kind: 'color', components: 3, default: '#ffffff' },
  ...Object.fromEntries(
    [2, 3, 4].map((components) => [
      `Vector ${components}`,
      { name: 'vector', kind: 'vector', components, default: Array(components).fill(0) },
    ]),
  ),
  Switch: { name: 'enabled', kind: 'bool', default: false },
  Choice: { name: 'mode', kind: 'enum', options: ['first', 'second'], default: 'first' },
  Ramp: { name: 'ramp', kind: 'ramp', default: { blend: 'steps', stops: STEPS } },
  'Colour Texture': { name: 'image', kind: 'colorTexture', default: NO_IMAGE },
  'Data Texture': { name: 'mask', kind: 'dataTexture', default: NO_IMAGE },
  'Cube Map': { name: 'cube', kind: 'cubeMap', default: NO_IMAGE },
  Keyword: { name: 'FEATURE', kind: 'keyword', default: true },
};

const file = useGraphFile();
const opened = shallowRef<string>();
const properties = computed(() => file.graph!.properties);

const commands = Object.entries(STARTERS).map(([label, starter]): Command => ({
  label,
  run() {
    const name = new Names(properties.value.map((property) => property.name)).claim(starter.name);
    file.edit((graph) => graph.properties.push({ ...starter, name, label: toLabel(name) }));
    opened.value = name;
  },
}));

function slotContextOf({ kind }: Property): SlotContext | undefined {
  const isInMaterial = file.graph?.kind !== 'post';
  return isImageSlot(kind) ? { reads: isInMaterial ? 'uvSet' : 'coordinates', isInMaterial } : undefined;
}

function setDefault(index: number, value: Value): void {
  file.edit((graph) => (graph.properties[index].default = value));
}

function startDrag(event: DragEvent, { name, kind }: Property): void {
  const seed: NodeSeed = { type: kind === 'keyword' ? 'branch' : 'property', name };
  event.dataTransfer!.setData('application/x-celadon-node', JSON.stringify(seed));
}
</script>

<template>
  <aside class="graph-side" aria-label="Blackboard">
    <header class="inline">
      <span class="fill">Blackboard</span>
      <CommandMenu :commands="commands"><IconButton label="Add a property" :icon="Plus" /></CommandMenu>
    </header>
    <div class="scroll">
      <template v-for="(property, index) in properties" :key="property.name">
        <h4 v-if="property.group !== properties[index - 1]?.group" class="muted ellipsis">{{ property.group }}</h4>
        <div class="property" :class="{ stacked: property.kind === 'ramp' }">
          <button
            class="chip inline"
            draggable="true"
            :aria-expanded="opened === property.name"
            :title="`${property.name}\nDrag onto the graph, or click for its settings`"
            @dragstart="startDrag($event, property)"
            @click="opened = opened === property.name ? undefined : property.name"
          >
            <i :style="{ background: typeColor(typeOfProperty(property)) }" />
            <span class="words">{{ property.label }}</span>
          </button>
          <div class="inline">
            <ParameterField
              :parameter="property"
              :value="property.default"
              :slot-context="slotContextOf(property)"
              @change="setDefault(index, $event)"
            />
          </div>
        </div>
        <PropertySettings v-if="opened === property.name" :property="property" @renamed="opened = $event" />
      </template>
      <p v-if="properties.length === 0" class="note">
        Add a property with +, then drag it onto the graph. It becomes a control in the material editor.
      </p>
    </div>
  </aside>
</template>

<style scoped>
h4 {
  margin: 8px 12px 2px;
  font-size: 10px;
  font-weight: 600;
  letter-spacing: 0.04em;
  text-transform: uppercase;
}
.property {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 84px;
  gap: 3px 6px;
  padding: 1.5px 8px;
}
.property.stacked {
  grid-template-columns: minmax(0, 1fr);
}
.chip {
  gap: 6px;
  min-height: var(--row);
  padding: 0 6px;
  border-radius: 11px;
  cursor: grab;
}
.chip:hover,
.chip[aria-expanded='true'] {
  background: var(--accent-wash);
}
.words {
  line-height: 1.1;
  text-align: left;
  overflow-wrap: anywhere;
}
i {
  flex: none;
  width: 7px;
  height: 7px;
  border-radius: 50%;
}
</style>
