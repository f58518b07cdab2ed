<script setup lang="ts">
import { computed } from 'vue';
import type { Vec3 } from '#shared/document/values';
import FoldGroup from '../../controls/FoldGroup.vue';
import NumberField from '../../controls/NumberField.vue';
import PropertyRow from '../../controls/PropertyRow.vue';
import SelectField from '../../controls/SelectField.vue';
import VectorField from '../../controls/VectorField.vue';
import { useEngine } from '../../stores/engine';
import { useHeadEdits } from '../../stores/head-edits';
import { useSelection } from '../../stores/selection';

const [edits, selection] = [useHeadEdits(), useSelection()];
const { engine } = useEngine();
const settings = computed(() => edits.head?.settings);
const origin = computed(() =>
  edits.head?.entry ? 'Set by hand' : edits.head?.isFound ? 'Named by the model' : 'A guess: the top of the mesh',
);
const choices = computed(() => [
  ...(settings.value?.follows ? [] : [{ value: '', label: 'Its mesh' }]),
  ...(edits.head?.choices ?? []).map((name) => ({ value: name, label: name })),
]);
const size = 10 ** Math.ceil(Math.log10(engine.scene.extent(0).radius / selection.model!.scale));
</script>

<template>
  <FoldGroup title="Head" :is-forced-open="edits.isShown">
    <PropertyRow
      label="Head"
      tooltip="Face, hair and eye shading follow it"
      :is-set="Boolean(edits.head?.entry)"
      @reset="edits.reset"
    >
      <button class="button fill" @click="edits.toggle">{{ edits.isShown ? 'Done' : 'Show and set…' }}</button>
    </PropertyRow>
    <template v-if="settings">
      <PropertyRow label="Source"
        ><span class="ellipsis muted">{{ origin }}</span></PropertyRow
      >
      <PropertyRow label="Follows" tooltip="The bone or object that it moves with">
        <SelectField
          label="Head follows"
          :choices="choices"
          :model-value="settings.follows ?? ''"
          @update:model-value="edits.set({ follows: $event || undefined })"
        />
      </PropertyRow>
      <PropertyRow label="Centre" tooltip="Between the ears, in the model's space at rest" stacked>
        <VectorField
          label="Head centre"
          :step="settings.radius / 100"
          :model-value="settings.centre"
          @update:model-value="edits.set({ centre: $event as Vec3 })"
        />
      </PropertyRow>
      <PropertyRow label="Rotation" tooltip="Degrees from facing +Z" stacked>
        <VectorField
          label="Head rotation"
          :step="0.5"
          :model-value="settings.rotation"
          @update:model-value="edits.set({ rotation: $event as Vec3 })"
        />
      </PropertyRow>
      <PropertyRow label="Radius" tooltip="Of the skull, without hair" stacked>
        <NumberField
          label="Head radius"
          logarithmic
          :range="[size / 1000, size]"
          :model-value="settings.radius"
          @update:model-value="$event > 0 && edits.set({ radius: $event })"
        />
      </PropertyRow>
    </template>
  </FoldGroup>
</template>
