<script setup lang="ts">
import { SquarePen, X } from '@lucide/vue';
import { basename } from 'pathe';
import { computed } from 'vue';
import type { TextureValue } from '#shared/document/values';
import { BUILT_IN_TEXTURE } from '#shared/file-types';
import type { MapName } from '#shared/shader/standard-inputs';
import { droppedPaths } from '../app/drop';
import { request } from '../app/main-process';
import type { Subject } from '../engine/engine';
import { useEngine } from '../stores/engine';
import { useShaderEdits } from '../stores/shader-edits';
import IconButton from './IconButton.vue';
import PixelCanvas from './PixelCanvas.vue';

const THUMBNAIL_SIDE = 40;

const props = defineProps<{
  label: string;
  isCubeMap?: boolean;
  /** The model's own image that fills the slot while it has no file. */
  embedded?: Subject & { map: MapName };
}>();
const texture = defineModel<TextureValue>({ required: true });
const [store, edits] = [useEngine(), useShaderEdits()];

const source = computed(() => texture.value.file ?? props.embedded);
const isOwnFile = computed(() => texture.value.file?.startsWith(BUILT_IN_TEXTURE) === false);
const name = computed(() =>
  texture.value.file ? basename(texture.value.file.replace(BUILT_IN_TEXTURE, '')) : props.embedded && 'Embedded',
);
const isBroken = computed(() => store.status.problems.some(({ file }) => file === texture.value.file));
// Reading the status makes this follow reloads.
const thumbnail = computed(() =>
  store.status && source.value ? store.engine.thumbnail(source.value, THUMBNAIL_SIDE) : undefined,
);

function choose(path?: string): Promise<void> {
  return edits.useImage((file) => (texture.value = { file }), props.isCubeMap, path);
}

async function drop(event: DragEvent): Promise<void> {
  const [path] = await droppedPaths(event);
  if (path) await choose(path);
}
</script>

<template>
  <div class="inline fill slot" @drop.prevent.stop="drop">
    <button
      class="field inline fill"
      :aria-label="label"
      :title="texture.file ?? 'Click to choose an image, or drop one here'"
      @click="choose()"
    >
      <PixelCanvas v-if="thumbnail" :pixels="thumbnail" />
      <span class="ellipsis" :class="{ muted: !name, broken: isBroken }">{{ name ?? 'None' }}</span>
    </button>
    <IconButton
      v-if="isOwnFile"
      :label="`Edit ${label} in another program`"
      :icon="SquarePen"
      @click="request('files:edit', texture.file!)"
    />
    <IconButton v-if="name" :label="`Clear ${label}`" :icon="X" @click="texture = { file: null }" />
  </div>
</template>

<style scoped>
.slot {
  gap: 0;
}

canvas {
  flex: none;
  width: 18px;
  height: 18px;
  margin: 0 1px 0 -4px;
  border-radius: 3px;
}

.broken {
  color: var(--error);
}
</style>
