<script setup lang="ts">
import { Plus, Sun, Trash2 } from '@lucide/vue';
import { basename } from 'pathe';
import { computed } from 'vue';
import { toHex, toLinearRgba } from '#shared/color';
import { addCommands } from '../../app/commands';
import CommandMenu from '../../controls/CommandMenu.vue';
import FoldGroup from '../../controls/FoldGroup.vue';
import IconButton from '../../controls/IconButton.vue';
import { useDocument } from '../../stores/document';
import { useFiles } from '../../stores/files';
import { useSceneEdits } from '../../stores/scene-edits';
import { useSelection } from '../../stores/selection';
import { LIGHT_ICONS } from '../light-icons';
import { dropPreset } from '../preset-drag';
import BookmarkList from './BookmarkList.vue';
import ModelTree from './ModelTree.vue';
import OutlinerRow from './OutlinerRow.vue';

const [doc, files, scene, selection] = [useDocument(), useFiles(), useSceneEdits(), useSelection()];

const materials = computed(() =>
  selection.sceneMaterials.map(({ modelId, material, label, look, source }) => ({
    address: { modelId, material },
    label,
    color: toHex(toLinearRgba((look.inputs.baseColor ?? source.inputs.baseColor) as string)),
    note: look.preset?.replace(/^.*?:/, '') ?? basename(look.shader),
    isSelected: selection.materials.some((other) => other.modelId === modelId && other.material === material),
  })),
);
</script>

<template>
  <nav class="panel outliner" aria-label="Outliner">
    <header class="inline">
      <strong class="ellipsis fill" :title="doc.path">{{ files.name }}{{ doc.isUnsaved ? ' •' : '' }}</strong>
      <CommandMenu :commands="addCommands()"
        ><button class="button"><Plus />Add</button></CommandMenu
      >
    </header>
    <div class="scroll">
      <FoldGroup title="Models">
        <ModelTree v-for="model in doc.project.models" :key="`${doc.path} ${model.id}`" :model="model" />
        <p v-if="doc.project.models.length === 0" class="empty">Drop a model here, or use Add.</p>
      </FoldGroup>
      <FoldGroup title="Lights">
        <OutlinerRow
          label="Main light"
          :icon="Sun"
          :selected="selection.tab === 'lighting' && !selection.light"
          @select="selection.selectLight(undefined)"
        />
        <OutlinerRow
          v-for="light in doc.project.lights"
          :key="light.id"
          :label="light.name"
          :icon="LIGHT_ICONS[light.type]"
          :selected="selection.light === light"
          :hidden="light.hidden"
          @select="selection.selectLight(light.id)"
          @toggle="scene.editLight(light.id, { hidden: !light.hidden })"
        >
          <IconButton :label="`Remove ${light.name}`" :icon="Trash2" @click="scene.removeLight(light.id)" />
        </OutlinerRow>
      </FoldGroup>
      <BookmarkList />
      <FoldGroup title="Materials">
        <OutlinerRow
          v-for="{ address, label, color, note, isSelected } in materials"
          :key="`${address.modelId} ${address.material}`"
          :label="label"
          :note="note"
          :selected="isSelected && selection.tab === 'material'"
          @select="selection.select(address, { showIn: 'material', extends: $event })"
          @drop="dropPreset($event, () => [address])"
        >
          <template #icon><i class="swatch" :style="{ background: color }" /></template>
        </OutlinerRow>
      </FoldGroup>
    </div>
  </nav>
</template>

<style scoped>
header {
  flex: none;
  height: 32px;
  padding: 0 4px 0 10px;
  border-bottom: 1px solid var(--window);
}

.swatch {
  flex: none;
  width: 12px;
  height: 12px;
  margin: 1px;
  border-radius: 50%;
  box-shadow: inset -3px -3px #0004;
}
</style>
