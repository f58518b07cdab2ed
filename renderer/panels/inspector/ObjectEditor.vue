<script setup lang="ts">
import { computed } from 'vue';
import { ROLES, type Model } from '#shared/document/project';
import FoldGroup from '../../controls/FoldGroup.vue';
import NumberField from '../../controls/NumberField.vue';
import PropertyRow from '../../controls/PropertyRow.vue';
import SelectField from '../../controls/SelectField.vue';
import VectorField from '../../controls/VectorField.vue';
import { useEngine } from '../../stores/engine';
import { useSceneEdits } from '../../stores/scene-edits';
import { useSelection } from '../../stores/selection';

const ROLE_CHOICES = [{ value: 'material', label: 'As its material' }, ...ROLES] as const;

const props = defineProps<{ model: Model }>();
const [{ engine }, scene, selection] = [useEngine(), useSceneEdits(), useSelection()];
const step = engine.extent(0).radius / 200;

const set = (change: Partial<Model>): void => scene.editModel(props.model.id, (model) => Object.assign(model, change));
const role = computed({
  get: () => props.model.objects.find(({ name }) => name === selection.object?.name)?.role ?? 'material',
  set: (chosen) =>
    scene.editObject(
      props.model.id,
      selection.object!.name,
      (object) => (object.role = chosen === 'material' ? undefined : chosen),
    ),
});
</script>

<template>
  <div class="scroll">
    <FoldGroup v-if="selection.object" title="Object">
      <PropertyRow label="Name"
        ><span class="ellipsis">{{ selection.object.name }}</span></PropertyRow
      >
      <PropertyRow label="Role" :is-set="role !== 'material'" @reset="role = 'material'">
        <SelectField v-model="role" label="Role" :choices="ROLE_CHOICES" />
      </PropertyRow>
      <PropertyRow v-for="material in selection.object.materials" :key="material" label="Material">
        <button class="field ellipsis" @click="selection.select({ ...selection.subject!, material }, 'material')">
          {{ material }}
        </button>
      </PropertyRow>
    </FoldGroup>
    <FoldGroup title="Model">
      <PropertyRow v-if="model.file" label="File"
        ><span class="ellipsis" :title="model.file">{{ model.file.split('/').pop() }}</span></PropertyRow
      >
      <PropertyRow label="Triangles">{{ selection.summary?.triangles.toLocaleString() }}</PropertyRow>
      <PropertyRow
        label="Position"
        stacked
        :is-set="model.position.some(Boolean)"
        @reset="set({ position: [0, 0, 0] })"
      >
        <VectorField
          label="Position"
          :step="step"
          :model-value="model.position"
          @update:model-value="set({ position: $event })"
        />
      </PropertyRow>
      <PropertyRow
        label="Rotation"
        stacked
        :is-set="model.rotation.some(Boolean)"
        @reset="set({ rotation: [0, 0, 0] })"
      >
        <VectorField
          label="Rotation"
          :step="0.5"
          :model-value="model.rotation"
          @update:model-value="set({ rotation: $event })"
        />
      </PropertyRow>
      <PropertyRow label="Scale" stacked :is-set="model.scale !== 1" @reset="set({ scale: 1 })">
        <NumberField
          label="Scale"
          logarithmic
          :range="[0.001, 1000]"
          :model-value="model.scale"
          @update:model-value="set({ scale: $event })"
        />
      </PropertyRow>
    </FoldGroup>
  </div>
</template>
