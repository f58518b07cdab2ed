<script setup lang="ts">
import { shallowRef, watch } from 'vue';
import { toFileName } from '#shared/file-types';
import { messageOf } from '#shared/problem';
import ModalDialog from '../controls/ModalDialog.vue';
import PropertyRow from '../controls/PropertyRow.vue';
import SelectField from '../controls/SelectField.vue';
import { usePresets } from '../stores/presets';
import { useSelection } from '../stores/selection';

const [presets, selection] = [usePresets(), useSelection()];
const name = shallowRef('');
const source = shallowRef<'user' | 'project'>('user');
const failure = shallowRef('');

watch(
  () => presets.isNaming,
  () => {
    [name.value, failure.value] = [toFileName(selection.material?.label ?? 'preset'), ''];
    if (presets.places.length === 1) source.value = 'user';
  },
);

async function save(): Promise<void> {
  try {
    await presets.create(source.value, name.value.trim());
    presets.isNaming = false;
  } catch (error) {
    failure.value = messageOf(error);
  }
}
</script>

<template>
  <ModalDialog
    v-model="presets.isNaming"
    title="Save as preset"
    description="The shader and all its values, for both roles."
  >
    <PropertyRow label="Name"
      ><input v-model="name" type="text" class="field" aria-label="Preset name" @keydown.enter="save"
    /></PropertyRow>
    <PropertyRow label="Keep in"
      ><SelectField v-model="source" label="Keep in" :choices="presets.places"
    /></PropertyRow>
    <p v-if="failure" class="failure" role="alert">Not saved: {{ failure }}</p>
    <template #actions><button class="button primary" :disabled="!name.trim()" @click="save">Save</button></template>
  </ModalDialog>
</template>

<style scoped>
.failure {
  padding-top: 8px;
  color: var(--error);
}
</style>
