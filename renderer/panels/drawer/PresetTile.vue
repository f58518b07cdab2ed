<script setup lang="ts">
import { Ellipsis } from '@lucide/vue';
import { useTimeoutFn } from '@vueuse/core';
import { computed, onUnmounted, shallowRef, watchEffect } from 'vue';
import type { PresetEntry } from '#shared/document/preset';
import type { Command } from '../../controls/command';
import CommandMenu from '../../controls/CommandMenu.vue';
import IconButton from '../../controls/IconButton.vue';
import NameField from '../../controls/NameField.vue';
import PixelCanvas from '../../controls/PixelCanvas.vue';
import { useExports } from '../../stores/exports';
import { useNotices } from '../../stores/notices';
import { usePresets } from '../../stores/presets';
import { useSelection } from '../../stores/selection';
import { useThumbnails } from '../../stores/thumbnails';
import { startPresetDrag } from '../preset-drag';

/** Passing over a tile on the way to another compiles nothing. */
const PREVIEW_DELAY_MS = 140;

const props = defineProps<{ entry: PresetEntry }>();
const [notices, presets, selection, thumbnails] = [useNotices(), usePresets(), useSelection(), useThumbnails()];
const isRenaming = shallowRef(false);
const thumbnail = computed(() => thumbnails.pictures.get(props.entry.revision));
watchEffect(() => thumbnails.want(props.entry));

const previewSoon = useTimeoutFn(() => presets.preview(props.entry), PREVIEW_DELAY_MS, { immediate: false });
function endPreview(): void {
  previewSoon.stop();
  presets.preview();
}
onUnmounted(endPreview);

const commands = computed((): Command[] => {
  const { entry } = props;
  const enabled = entry.source !== 'built-in';
  return [
    { label: 'Apply to All Materials', run: () => presets.apply(entry, selection.sceneMaterials) },
    {
      label: 'Update from the Selected Material…',
      enabled: enabled && Boolean(selection.material),
      run: () => presets.update(entry),
    },
    { label: 'Export as Bundle…', run: () => useExports().prepareBundle([entry]) },
    { label: 'Duplicate', run: () => presets.duplicate(entry) },
    { label: 'Rename', enabled, run: () => (isRenaming.value = true) },
    { label: 'Delete…', enabled, run: () => presets.remove(entry) },
  ];
});

function rename(name?: string): void {
  isRenaming.value = false;
  if (name) void notices.attempt(() => presets.rename(props.entry, name));
}
</script>

<template>
  <div class="tile" :class="{ worn: presets.wornBy(selection.material?.look) === entry }">
    <button
      class="picture"
      draggable="true"
      :aria-label="`Apply ${entry.name}`"
      :title="entry.preset.description || entry.path"
      :disabled="!selection.material"
      @click="(endPreview(), presets.apply(entry))"
      @pointerenter="previewSoon.start()"
      @pointerleave="endPreview"
      @dragstart="(endPreview(), startPresetDrag($event, entry.reference))"
    >
      <PixelCanvas v-if="thumbnail" :pixels="thumbnail" />
      <small v-if="entry.source !== 'built-in'">{{ entry.source }}</small>
    </button>
    <CommandMenu :commands="commands"
      ><IconButton class="more" :label="`Actions for ${entry.name}`" :icon="Ellipsis"
    /></CommandMenu>
    <NameField v-if="isRenaming" label="Preset name" :value="entry.name" @done="rename" />
    <span v-else class="name" :title="entry.name">{{ entry.name }}</span>
  </div>
</template>

<style scoped>
.tile {
  position: relative;
  display: grid;
  grid-template-columns: 80px;
  gap: 3px;
  align-content: start;
  text-align: center;
}

.picture {
  position: relative;
  height: 80px;
  border-radius: 6px;
  background: linear-gradient(#3a424b, #2a2f35);
}

.picture:hover,
.worn .picture {
  box-shadow: 0 0 0 1.5px var(--accent);
}

.name {
  display: -webkit-box;
  overflow: hidden;
  line-height: 1.2;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}

canvas {
  display: block;
  width: 100%;
}

small {
  position: absolute;
  bottom: 2px;
  left: 2px;
  padding: 0 4px;
  border-radius: 3px;
  background: var(--glass);
  color: var(--accent);
  font-size: 9px;
}

.more {
  position: absolute;
  top: 0;
  right: 0;
}

.tile:not(:hover, :focus-within) .more[data-state='closed'] {
  opacity: 0;
}
</style>
