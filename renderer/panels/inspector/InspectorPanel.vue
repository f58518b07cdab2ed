<script setup lang="ts">
import TabBar from '../../controls/TabBar.vue';
import { usePoses } from '../../stores/poses';
import { INSPECTOR_TABS, useSelection } from '../../stores/selection';
import LightingEditor from './LightingEditor.vue';
import MaterialEditor from './MaterialEditor.vue';
import ObjectEditor from './ObjectEditor.vue';
import PoseEditor from './PoseEditor.vue';
import PostEditor from './PostEditor.vue';

const [selection, poses] = [useSelection(), usePoses()];
</script>

<template>
  <aside class="panel" aria-label="Editor">
    <TabBar :model-value="selection.tab" :tabs="INSPECTOR_TABS" @update:model-value="selection.tab = $event!" />
    <LightingEditor v-if="selection.tab === 'lighting'" />
    <PostEditor v-else-if="selection.tab === 'post'" />
    <PoseEditor
      v-else-if="selection.tab === 'pose' && poses.shown"
      :key="poses.shown.model.file"
      v-bind="poses.shown"
    />
    <p v-else-if="selection.tab === 'pose'" class="empty">No model here has a humanoid skeleton or morph targets.</p>
    <MaterialEditor v-else-if="selection.tab === 'material' && selection.material" :material="selection.material" />
    <ObjectEditor v-else-if="selection.tab === 'object' && selection.model" :model="selection.model" />
    <p v-else class="empty">Open a model, then click a part of it.</p>
  </aside>
</template>

<style scoped>
/* They share the width, so that all fit in a narrow panel. */
.tabs :deep(.tab) {
  flex: 100 1 auto;
  justify-content: center;
  padding: 0;
}
</style>
