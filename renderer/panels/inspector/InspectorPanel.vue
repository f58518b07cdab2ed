<script setup lang="ts">
import TabBar from '../../controls/TabBar.vue';
import { useSelection } from '../../stores/selection';
import LightingEditor from './LightingEditor.vue';
import MaterialEditor from './MaterialEditor.vue';
import ObjectEditor from './ObjectEditor.vue';
import PostEditor from './PostEditor.vue';

const selection = useSelection();
</script>

<template>
  <aside class="panel" aria-label="Editor">
    <TabBar
      :model-value="selection.tab"
      :tabs="['material', 'object', 'lighting', 'post'] as const"
      @update:model-value="selection.tab = $event!"
    />
    <LightingEditor v-if="selection.tab === 'lighting'" />
    <PostEditor v-else-if="selection.tab === 'post'" />
    <MaterialEditor v-else-if="selection.tab === 'material' && selection.material" :material="selection.material" />
    <ObjectEditor v-else-if="selection.tab === 'object' && selection.model" :model="selection.model" />
    <p v-else class="empty">Open a model, then click a part of it.</p>
  </aside>
</template>
