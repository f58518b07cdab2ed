<script setup lang="ts">
import { Box, ChevronDown, ChevronRight, Package, Trash2 } from '@lucide/vue';
import { basename } from 'pathe';
import { computed, shallowRef, watch } from 'vue';
import type { Model } from '#shared/document/project';
import { toLabel } from '#shared/shader/parameters';
import IconButton from '../../controls/IconButton.vue';
import { useDocument } from '../../stores/document';
import { useEngine } from '../../stores/engine';
import { useSceneEdits } from '../../stores/scene-edits';
import { useSelection } from '../../stores/selection';
import { useViewport } from '../../stores/viewport';
import OutlinerRow from './OutlinerRow.vue';

const props = defineProps<{ model: Model }>();
const [engine, scene, selection, viewport] = [useEngine(), useSceneEdits(), useSelection(), useViewport()];
const isOpen = shallowRef(useDocument().project.models.length === 1);

const summary = computed(() => engine.status.models.get(props.model.id));
const entries = computed(() => new Map(props.model.objects.map((object) => [object.name, object])));
const subject = computed(() => (selection.subject?.modelId === props.model.id ? selection.subject : undefined));
watch(subject, (selected) => selected?.object && (isOpen.value = true));
</script>

<template>
  <OutlinerRow
    class="model"
    :label="model.file ? basename(model.file) : toLabel(model.id)"
    :icon="Package"
    :note="summary || engine.status.isBusy ? undefined : 'not loaded'"
    :selected="subject && !subject.object && !subject.material"
    :hidden="model.hidden"
    @select="selection.select({ modelId: model.id }, 'object')"
    @toggle="scene.editModel(model.id, (draft) => (draft.hidden = !draft.hidden))"
  >
    <template #before>
      <IconButton
        :label="isOpen ? 'Collapse' : 'Expand'"
        :icon="isOpen ? ChevronDown : ChevronRight"
        @click="isOpen = !isOpen"
      />
    </template>
    <IconButton label="Remove from the scene" :icon="Trash2" @click="scene.removeModel(model.id)" />
  </OutlinerRow>
  <OutlinerRow
    v-for="{ name } in isOpen ? summary?.objects : []"
    :key="name"
    class="object"
    :label="name"
    :icon="Box"
    :note="entries.get(name)?.role"
    :selected="subject?.object === name"
    :hidden="entries.get(name)?.hidden ?? false"
    @select="selection.select({ modelId: model.id, object: name })"
    @dblclick="viewport.frameSubject(selection.subject)"
    @toggle="scene.editObject(model.id, name, (object) => (object.hidden = !object.hidden))"
  />
</template>

<style scoped>
.model {
  --indent: 2px;
}

.object {
  --indent: 34px;
}
</style>
