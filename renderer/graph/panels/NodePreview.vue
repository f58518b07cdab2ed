<script setup lang="ts">
import { useElementVisibility } from '@vueuse/core';
import { computed, useTemplateRef, watchEffect } from 'vue';
import PixelCanvas from '../../controls/PixelCanvas.vue';
import { useGraphPreviews } from '../stores/graph-previews';

const props = defineProps<{ node: string }>();
const previews = useGraphPreviews();
const picture = computed(() => previews.pictures.get(props.node));
const isInSight = useElementVisibility(useTemplateRef('frame'));

watchEffect((onCleanup) => {
  const { node } = props;
  if (isInSight.value) previews.inSight.add(node);
  onCleanup(() => previews.inSight.delete(node));
});
</script>

<template>
  <div ref="frame" class="node-preview">
    <PixelCanvas v-if="picture" role="img" aria-label="Preview" :pixels="picture" />
  </div>
</template>
