<script setup lang="ts">
import { computed } from 'vue';
import { objectSchema, ROLES, transformSchema, type Model } from '#shared/document/project';
import { basename } from '#shared/paths';
import FoldGroup from '../../controls/FoldGroup.vue';
import NumberField from '../../controls/NumberField.vue';
import type { ParameterAccess } from '../../controls/parameter-access';
import ParameterList from '../../controls/ParameterList.vue';
import PropertyRow from '../../controls/PropertyRow.vue';
import SelectField from '../../controls/SelectField.vue';
import VectorField from '../../controls/VectorField.vue';
import { useEngine } from '../../stores/engine';
import { useSceneEdits } from '../../stores/scene-edits';
import { useSelection } from '../../stores/selection';
import HeadEditor from './HeadEditor.vue';
import { fieldAccess, OBJECT_SHADOW_PARAMETERS } from './lighting-parameters';

const ROLE_CHOICES = [{ value: 'material', label: 'As its material' }, ...ROLES] as const;
const UNCHANGED = objectSchema.parse({ name: '' });
const UNMOVED = transformSchema.parse({});

const props = defineProps<{ model: Model }>();
const [{ engine }, scene, selection] = [useEngine(), useSceneEdits(), useSelection()];
const step = engine.scene.extent(0).radius / 200;
const set = scene.transformSelection;

const transform = computed(() => (selection.object ? (selection.objectEntry ?? UNMOVED) : props.model));
const removed = computed(() => props.model.objects.filter((object) => object.removed));
const materials = computed(() =>
  selection.sceneMaterials
    .filter(({ modelId }) => modelId === props.model.id)
    .map(({ name, label }) => ({ value: name, label })),
);
const role = computed({
  get: () => selection.objectEntry?.role ?? 'material',
  set: (chosen) => scene.editSelectedObjects((object) => (object.role = chosen === 'material' ? undefined : chosen)),
});

const shadows = computed((): ParameterAccess =>
  fieldAccess(selection.objectEntry ?? UNCHANGED, UNCHANGED, (change) =>
    scene.editSelectedObjects((object) => Object.assign(object, change)),
  ),
);

/** A model casts or receives while any of its objects does. */
const modelShadows = computed((): ParameterAccess => {
  const names = selection.summary?.objects.map(({ name }) => name) ?? [];
  const entries = new Map(props.model.objects.map((entry) => [entry.name, entry]));
  const any = (key: 'castsShadows' | 'receivesShadows'): boolean =>
    names.some((name) => (entries.get(name) ?? UNCHANGED)[key]);
  return fieldAccess(
    { castsShadows: any('castsShadows'), receivesShadows: any('receivesShadows') },
    UNCHANGED,
    (change) => scene.editObjects(props.model.id, names, (object) => Object.assign(object, change)),
  );
});

function wear(slot: string, material: string): void {
  scene.editObject(props.model.id, selection.object!.name, ({ assigned }) =>
    material === slot ? delete assigned[slot] : (assigned[slot] = material),
  );
}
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
      <ParameterList flat :parameters="OBJECT_SHADOW_PARAMETERS" :access="shadows" />
      <PropertyRow
        v-for="slot in selection.object.materials"
        :key="slot"
        label="Material"
        :is-set="slot !== (selection.objectEntry?.assigned[slot] ?? slot)"
        @reset="wear(slot, slot)"
      >
        <SelectField
          :label="`Material in place of ${slot}`"
          :choices="materials"
          :model-value="selection.objectEntry?.assigned[slot] ?? slot"
          @update:model-value="wear(slot, $event)"
        />
      </PropertyRow>
    </FoldGroup>
    <FoldGroup v-else title="Model">
      <PropertyRow v-if="model.file" label="File"
        ><span class="ellipsis" :title="model.file">{{ basename(model.file) }}</span></PropertyRow
      >
      <PropertyRow label="Triangles">{{ selection.summary?.triangles.toLocaleString() }}</PropertyRow>
      <ParameterList v-if="selection.summary" flat :parameters="OBJECT_SHADOW_PARAMETERS" :access="modelShadows" />
      <PropertyRow v-if="removed.length > 0" label="Removed objects">
        <button
          class="button fill"
          @click="scene.editModel(model.id, ({ objects }) => objects.forEach((object) => (object.removed = false)))"
        >
          Restore {{ removed.length }}
        </button>
      </PropertyRow>
    </FoldGroup>
    <FoldGroup title="Transform">
      <PropertyRow
        label="Position"
        stacked
        :is-set="transform.position.some(Boolean)"
        @reset="set({ position: [0, 0, 0] })"
      >
        <VectorField
          label="Position"
          :step="step"
          :model-value="transform.position"
          @update:model-value="set({ position: $event })"
        />
      </PropertyRow>
      <PropertyRow
        label="Rotation"
        stacked
        :is-set="transform.rotation.some(Boolean)"
        @reset="set({ rotation: [0, 0, 0] })"
      >
        <VectorField
          label="Rotation"
          :step="0.5"
          :model-value="transform.rotation"
          @update:model-value="set({ rotation: $event })"
        />
      </PropertyRow>
      <PropertyRow label="Scale" stacked :is-set="transform.scale !== 1" @reset="set({ scale: 1 })">
        <NumberField
          label="Scale"
          logarithmic
          :range="[0.001, 1000]"
          :model-value="transform.scale"
          @update:model-value="set({ scale: $event })"
        />
      </PropertyRow>
    </FoldGroup>
    <HeadEditor />
  </div>
</template>
