<script setup lang="ts">
import { Ellipsis, SquarePen } from '@lucide/vue';
import { computed } from 'vue';
import { ROLES } from '#shared/document/project';
import { isBuiltInShader } from '#shared/file-types';
import { toLabel } from '#shared/shader/parameters';
import { shaderCommands } from '../../app/commands';
import { request } from '../../app/main-process';
import CommandMenu from '../../controls/CommandMenu.vue';
import IconButton from '../../controls/IconButton.vue';
import ParameterList from '../../controls/ParameterList.vue';
import SelectField from '../../controls/SelectField.vue';
import { useEngine } from '../../stores/engine';
import { useLibrary } from '../../stores/library';
import type { SelectedMaterial } from '../../stores/selection';
import { useShaderEdits } from '../../stores/shader-edits';
import InputsEditor from './InputsEditor.vue';
import { lookAccess } from './look-access';
import TagsEditor from './TagsEditor.vue';

const props = defineProps<{ material: SelectedMaterial }>();
const [engine, library, edits] = [useEngine(), useLibrary(), useShaderEdits()];

const reference = computed(() => props.material.look.shader);
const shader = computed(() => engine.shader('material', reference.value));
const choices = computed(() => library.materials.map(({ reference: value, label }) => ({ value, label })));
const access = computed(() => lookAccess(props.material.look, props.material.role));
</script>

<template>
  <header>
    <h2 class="ellipsis" :title="material.source.name">{{ material.source.name }}</h2>
    <div class="inline">
      <SelectField
        label="Shader"
        :title="shader?.description"
        :choices="choices"
        :model-value="reference"
        @update:model-value="edits.use('material', $event)"
      />
      <IconButton
        v-if="!isBuiltInShader(reference)"
        label="Edit the shader in another program"
        :icon="SquarePen"
        @click="request('files:edit', reference)"
      />
      <CommandMenu :commands="shaderCommands()"><IconButton label="Shader actions" :icon="Ellipsis" /></CommandMenu>
    </div>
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
  </header>
  <div class="scroll">
    <InputsEditor :material="material" />
    <ParameterList
      v-if="shader"
      :parameters="shader.parameters"
      :access="access"
      :switches="{ FOREGROUND: material.role === 'foreground' }"
    />
    <p v-else-if="!engine.status.isBusy" class="empty">
      This shader has not loaded. Problems, below the viewport, says why.
    </p>
    <TagsEditor :material="material" />
  </div>
</template>

<style scoped>
header {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
  padding: 8px 10px 10px 12px;
}

h2 {
  margin: 0;
  font-size: 13px;
  font-weight: 600;
}
</style>
