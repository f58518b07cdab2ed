<script setup lang="ts">
import ModalDialog from '../controls/ModalDialog.vue';
import PixelCanvas from '../controls/PixelCanvas.vue';
import { useCompare } from '../stores/compare';
import { usePictures } from '../stores/pictures';

const [compare, pictures] = [useCompare(), usePictures()];
</script>

<template>
  <ModalDialog
    v-if="compare.sheet"
    :model-value="true"
    title="Contact sheet"
    description="The main light in eight steps around the subject, starting behind the camera, and then the four rigs."
    :width="1100"
    :close-label="compare.sheet.progress < 1 ? 'Cancel' : 'Close'"
    @update:model-value="compare.sheet = undefined"
  >
    <PixelCanvas class="sheet" role="img" aria-label="Contact sheet" :pixels="compare.sheet.pixels" />
    <template #actions>
      <progress v-if="compare.sheet.progress < 1" :value="compare.sheet.progress" />
      <button v-else class="button primary" @click="pictures.savePixels(compare.sheet.pixels)">Save…</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
.sheet {
  display: block;
  max-width: calc(100% - 24px);
  max-height: calc(94vh - 130px);
  margin: auto;
  background: var(--window);
}
</style>
