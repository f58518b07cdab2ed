<script setup lang="ts">
import { Ellipsis, Pencil, SquarePen, Workflow } from '@lucide/vue';
import { computed, shallowRef } from 'vue';
import { ROLES } from '#shared/document/project';
import { isBuiltInShader, isGraphFile } from '#shared/file-types';
import { parametersOn } from '#shared/shader/model-defaults';
import { toLabel } from '#shared/shader/parameters';
import { shaderCommands } from '../../commands/commands';
import { materialCommands } from '../../commands/editor-commands';
import CommandMenu from '../../controls/CommandMenu.vue';
import ClippedName from '../../controls/ClippedName.vue';
import IconButton from '../../controls/IconButton.vue';
import NameField from '../../controls/NameField.vue';
import ParameterList from '../../controls/ParameterList.vue';
import SelectField from '../../controls/SelectField.vue';
import { shownLights } from '../../engine/scene/lights';
import { useDocument } from '../../stores/document';
import { useEngine } from '../../stores/engine';
import { useGraphLibrary } from '../../graph/stores/graph-library';
import { useLibrary } from '../../stores/library';
import { useMaterialEdits } from '../../stores/material-edits';
import { useMaterialNames } from '../../stores/material-names';
import { usePresets } from '../../stores/presets';
import { useSelection, type SelectedMaterial } from '../../stores/selection';
import { useShaderEdits } from '../../stores/shader-edits';
import { editFile } from '../../stores/text-editor';
import { useSwatches } from '../../stores/swatches';
import MaterialSwatch from '../MaterialSwatch.vue';
import InputsEditor from './InputsEditor.vue';
import KindField from './KindField.vue';
import { lookAccess } from './look-access';
import { mapSwitches, modelImagesOf } from './model-images';
import TagsEditor from './TagsEditor.vue';

const props = defineProps<{ material: SelectedMaterial }>();
const [engine, library, edits, presets, selection] = [
  useEngine(),
  useLibrary(),
  useShaderEdits(),
  usePresets(),
  useSelection(),
];
const [names, swatches] = [useMaterialNames(), useSwatches()];
const isRenaming = shallowRef(false);
const search = shallowRef('');

const reference = computed(() => props.material.look.shader);
const shader = computed(() => engine.shader('material', reference.value));
const choices = computed(() => library.materials.map(({ reference: value, label }) => ({ value, label })));
const preset = computed(() => presets.wornBy(props.material.look));
const access = computed(() => {
  const { look, role, source } = props.material;
  const onMaterial = shader.value ? parametersOn(shader.value, source.ownShading?.properties) : [];
  return lookAccess(look, role, onMaterial, preset.value?.preset);
});
const model = computed(() => modelImagesOf(props.material));
const switches = computed(() => ({
  ...mapSwitches(props.material, model.value),
  FOREGROUND: props.material.role === 'foreground',
  ADDITIONAL_LIGHTS: shownLights(useDocument().project).length,
}));

function rename(name?: string): void {
  isRenaming.value = false;
  if (name) useMaterialEdits().rename(name);
}
</script>

<template>
  <header>
    <MaterialSwatch
      class="swatch"
      :model-id="material.modelId"
      :material="material.name"
      :color="swatches.baseColorOf(material)"
    />
    <div class="inline beside">
      <NameField v-if="isRenaming" label="Material name" :value="material.label" @done="rename" />
      <h2 v-else class="fill" :title="material.name" :aria-label="material.label" @dblclick="isRenaming = true">
        <ClippedName :text="names.nameOf(material)" />
      </h2>
      <span v-if="selection.materials.length > 1" class="others" title="Edits go to all the selected materials"
        >+{{ selection.materials.length - 1 }} more</span
      >
      <IconButton label="Rename the material" :icon="Pencil" @click="isRenaming = true" />
      <CommandMenu :commands="materialCommands()"><IconButton label="Material actions" :icon="Ellipsis" /></CommandMenu>
    </div>
    <div class="inline beside">
      <SelectField
        label="Shader"
        :title="shader?.description"
        :choices="choices"
        :model-value="reference"
        @update:model-value="edits.use('material', $event)"
      />
      <IconButton
        v-if="isGraphFile(reference)"
        label="Edit the graph"
        :icon="Workflow"
        @click="useGraphLibrary().open(reference)"
      />
      <IconButton
        v-else-if="!isBuiltInShader(reference)"
        label="Edit the shader in another program"
        :icon="SquarePen"
        @click="editFile(reference)"
      />
      <CommandMenu :commands="shaderCommands()"><IconButton label="Shader actions" :icon="Ellipsis" /></CommandMenu>
    </div>
    <KindField :material="material" />
    <div class="inline" role="group" aria-label="Role">
      <button
        v-for="role in ROLES"
        :key="role"
        class="button fill"
        :aria-pressed="material.role === role"
        title="Switch with B"
        @click="edits.setRole(role)"
      >
        {{ toLabel(role) }}
      </button>
    </div>
    <div class="inline">
      <input
        v-model="search"
        type="search"
        class="field fill"
        aria-label="Search parameters"
        placeholder="Search parameters"
      />
      <span
        v-if="preset"
        class="from muted ellipsis"
        :title="`From ${preset.name}. Values that differ from the preset are marked, and reset to it.`"
        >From {{ preset.name }}</span
      >
    </div>
  </header>
  <div class="scroll">
    <InputsEditor :material="material" :search="search" :preset="preset?.preset" />
    <ParameterList v-if="shader" :parameters="shader.parameters" v-bind="{ shader, access, search, switches, model }" />
    <p v-else-if="!engine.status.isBusy" class="empty">
      This shader has not loaded. Problems, below the viewport, says why.
    </p>
    <TagsEditor v-if="!search" :material="material" />
  </div>
</template>

<style scoped>
header {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 6px;
  padding: 8px 10px 10px 12px;
}

header > * {
  grid-column: 1 / -1;
}

header > .swatch {
  --side: 48px;
  grid-area: 1 / 1 / 3 / 2;
  align-self: center;
}

header > .beside {
  grid-column: 2;
}

.others {
  flex: none;
  color: var(--accent);
}

.from {
  max-width: 50%;
}

h2 {
  margin: 0;
  font-size: 13px;
  font-weight: 600;
}
</style>
