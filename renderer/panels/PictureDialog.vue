<script setup lang="ts">
import {
  DialogClose,
  DialogContent,
  DialogDescription,
  DialogOverlay,
  DialogPortal,
  DialogRoot,
  DialogTitle,
} from 'reka-ui';
import { reactive, watch } from 'vue';
import { MAX_PICTURE_SIZE } from '#shared/render-job';
import NumberField from '../controls/NumberField.vue';
import PropertyRow from '../controls/PropertyRow.vue';
import { usePictures } from '../stores/pictures';
import { useViewport } from '../stores/viewport';

const SIDES: [number, number] = [1, MAX_PICTURE_SIZE];

const [pictures, viewport] = [usePictures(), useViewport()];
const options = reactive({ width: 0, height: 0, transparent: false });

function scaleViewport(times: number): void {
  options.width = Math.min(viewport.size.width * times, MAX_PICTURE_SIZE);
  options.height = Math.min(viewport.size.height * times, MAX_PICTURE_SIZE);
}

watch(
  () => pictures.isDialogOpen,
  () => options.width || scaleViewport(1),
);
</script>

<template>
  <DialogRoot v-model:open="pictures.isDialogOpen">
    <DialogPortal>
      <DialogOverlay class="shade" />
      <DialogContent class="popup picture-dialog">
        <DialogTitle class="heading">Save picture</DialogTitle>
        <DialogDescription class="heading muted">A PNG of the viewport, without its overlays.</DialogDescription>
        <PropertyRow label="Size">
          <NumberField v-model="options.width" label="Width" integer logarithmic :range="SIDES" />×
          <NumberField v-model="options.height" label="Height" integer logarithmic :range="SIDES" />
        </PropertyRow>
        <PropertyRow label="Viewport size">
          <button v-for="times in [1, 2, 4]" :key="times" class="button fill" @click="scaleViewport(times)">
            {{ times }}×
          </button>
        </PropertyRow>
        <PropertyRow label="Transparent background">
          <input v-model="options.transparent" type="checkbox" aria-label="Transparent background" />
        </PropertyRow>
        <div class="actions inline">
          <DialogClose class="button">Cancel</DialogClose>
          <DialogClose class="button" @click="pictures.copy({ ...options })">Copy</DialogClose>
          <DialogClose class="button primary" @click="pictures.save({ ...options })">Save…</DialogClose>
        </div>
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>

<style scoped>
.shade {
  position: fixed;
  inset: 0;
  background: #0006;
}

.picture-dialog {
  position: fixed;
  top: 30%;
  left: calc(50% - 210px);
  width: 420px;
  padding: 10px 4px;
}

.heading {
  margin: 2px 12px 8px;
}

h2.heading {
  font-size: 14px;
}

.actions {
  justify-content: end;
  margin: 12px 22px 4px;
}
</style>
