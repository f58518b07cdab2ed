<script setup lang="ts">
import { Eye, Image, ListCollapse, SquarePen } from '@lucide/vue';
import { computed } from 'vue';
import type { TypedNode } from '#shared/graph/analyse';
import type { GraphNode } from '#shared/graph/graph';
import { Names, toIdentifier } from '#shared/graph/names';
import { PORT_TYPES } from '#shared/graph/types';
import IconButton from '../../controls/IconButton.vue';
import PropertyRow from '../../controls/PropertyRow.vue';
import SelectField from '../../controls/SelectField.vue';
import { useGraphEditor } from '../stores/graph-editor';
import { useGraphFile } from '../stores/graph-file';
import { useGraphLibrary } from '../stores/graph-library';
import { useNotices } from '../../stores/notices';
import CustomPorts from './CustomPorts.vue';
import OutputSettings from './OutputSettings.vue';
import TextArea from './TextArea.vue';
import TextRow from './TextRow.vue';

const props = defineProps<{ typed: TypedNode }>();
const [file, editor, library, notices] = [useGraphFile(), useGraphEditor(), useGraphLibrary(), useNotices()];
const node = computed(() => props.typed.node);
const outputs = computed(() => props.typed.shape.outputs.map(({ name }) => name));
const asChoices = (values: string[]): { value: string; label: string }[] =>
  values.map((value) => ({ value, label: value }));
const keywords = computed(() => [
  ...(node.value.type === 'hull' ? [{ value: '', label: 'Always' }] : []),
  ...asChoices(editor.keywords),
]);

function set(change: Partial<GraphNode>): void {
  // A field can commit as it is removed, when its node is already gone.
  if (editor.analysis.get(node.value.id)?.node === node.value)
    editor.editNode(node.value.id, (draft) => Object.assign(draft, change));
}

function renamePort(text: string): void {
  const others = file.graph!.nodes.filter((other) => other !== node.value && other.type === node.value.type);
  set({ name: new Names(others.map(({ name }) => name ?? '')).claim(toIdentifier(text)) });
}
</script>

<template>
  <aside class="graph-side" :class="{ wide: node.custom }" aria-label="Node settings">
    <header class="inline">
      <span class="fill ellipsis">{{ typed.shape.title }}</span>
      <IconButton
        v-if="node.file"
        label="Open its file"
        :icon="SquarePen"
        @click="notices.attempt(() => library.enter(node.id))"
      />
      <IconButton
        v-if="outputs.length > 2"
        label="Hide unused outputs"
        :icon="ListCollapse"
        :pressed="Boolean(node.compact)"
        @click="set({ compact: !node.compact || undefined })"
      />
      <template v-if="outputs.length > 0">
        <IconButton
          label="Preview"
          shortcut="P"
          :icon="Image"
          :pressed="Boolean(node.preview)"
          @click="set({ preview: !node.preview || undefined })"
        />
        <IconButton
          label="Show in the viewport"
          shortcut="V"
          :icon="Eye"
          :pressed="editor.inspected?.node === node.id"
          @click="
            editor.inspect(editor.inspected?.node === node.id ? editor.inspected : { node: node.id, port: outputs[0] })
          "
        />
      </template>
    </header>
    <div class="scroll">
      <p class="note">{{ typed.shape.description }}</p>
      <OutputSettings v-if="node.type === 'result'" />
      <TextRow v-else label="Label" :text="node.label" @change="set({ label: $event || undefined })" />
      <PropertyRow v-if="editor.inspected?.node === node.id && outputs.length > 1" label="Viewport">
        <SelectField
          label="Output in the viewport"
          :choices="outputs"
          :model-value="editor.inspected.port"
          @update:model-value="editor.inspect({ node: node.id, port: $event })"
        />
      </PropertyRow>
      <PropertyRow v-if="node.type === 'branch' || node.type === 'hull'" label="Keyword">
        <SelectField
          label="Keyword"
          :choices="keywords"
          :model-value="node.name ?? ''"
          @update:model-value="set({ name: $event || undefined })"
        />
      </PropertyRow>
      <template v-if="node.type === 'input' || node.type === 'output'">
        <TextRow label="Name" :text="node.name" @change="renamePort" />
        <PropertyRow label="Type">
          <SelectField
            label="Type"
            :choices="asChoices(PORT_TYPES)"
            :model-value="node.valueType ?? 'float'"
            @update:model-value="set({ valueType: $event })"
          />
        </PropertyRow>
      </template>
      <template v-if="node.custom">
        <TextArea
          class="graph-code"
          rows="7"
          label="Code"
          :text="node.custom.code"
          :commit="(code) => set({ custom: { ...node.custom!, code } })"
        />
        <p class="note">Assign each output. The library is included, and <code>s</code> is the surface.</p>
        <CustomPorts :node="node" side="inputs" />
        <CustomPorts :node="node" side="outputs" />
      </template>
    </div>
  </aside>
</template>

<style scoped>
.wide {
  width: 340px;
}
</style>
