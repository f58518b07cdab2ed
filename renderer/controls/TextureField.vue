<script setup lang="ts">
import { Paintbrush, SlidersHorizontal, SquarePen, X } from '@lucide/vue';
import { computedAsync } from '@vueuse/core';
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui';
import { computed } from 'vue';
import { isFilled, type TextureValue } from '#shared/document/values';
import { BUILT_IN_TEXTURE } from '#shared/file-types';
import { basename } from '#shared/paths';
import type { Parameter } from '#shared/shader/definition';
import { mtoonMapOf } from '#shared/shader/model-defaults';
import { droppedPaths } from '../stores/drop';
import { useEngine } from '../stores/engine';
import { usePainting, type PaintingKind } from '../stores/painting';
import { useShaderEdits } from '../stores/shader-edits';
import { editFile } from '../stores/text-editor';
import ClippedName from './ClippedName.vue';
import IconButton from './IconButton.vue';
import PixelCanvas from './PixelCanvas.vue';
import { addressOf, modelMapLabel, withImage, type SlotContext } from './slot-context';
import SlotSettings from './SlotSettings.vue';

const THUMBNAIL_SIDE = 40;

const props = defineProps<{ parameter: Parameter; context?: SlotContext }>();
const texture = defineModel<TextureValue>({ required: true });
const [store, edits] = [useEngine(), useShaderEdits()];

const label = computed(() => props.parameter.label);
const source = computed(() => addressOf(texture.value, props.context?.model));
const file = computed(() => (typeof source.value === 'string' ? source.value : undefined));
const isOwnFile = computed(() => file.value?.startsWith(BUILT_IN_TEXTURE) === false);
const name = computed(() => {
  const { embedded, modelMap } = texture.value;
  if (file.value) return basename(file.value.replace(BUILT_IN_TEXTURE, ''));
  if (embedded || !modelMap) return embedded;
  const isModelsOwn = modelMap === (props.context?.input ?? mtoonMapOf(props.parameter));
  return isModelsOwn && props.context?.model ? source.value && 'Embedded' : modelMapLabel(modelMap);
});
const offersMasks = computed(() => props.parameter.isFaceShadow && props.context?.model);
const isAdjusted = computed(() =>
  Object.keys(texture.value).some((key) => !['file', 'embedded', 'modelMap'].includes(key)),
);
const isBroken = computed(() =>
  file.value
    ? store.status.problems.some((problem) => problem.file === file.value)
    : Boolean(texture.value.embedded && props.context?.model && !source.value),
);
// Reading the status makes this follow reloads.
const thumbnail = computedAsync(() =>
  store.status && source.value ? store.engine.scene.thumbnail(source.value, THUMBNAIL_SIDE) : undefined,
);

function choose(path?: string): Promise<void> {
  return edits.useImage(
    (file) => (texture.value = withImage(texture.value, { file })),
    props.parameter.kind === 'cubeMap',
    path,
  );
}

function paint(kind: PaintingKind): Promise<void> {
  const { parameter, context } = props;
  const slot = { parameter, value: texture.value, input: context?.input, isOnModel: Boolean(context?.model) };
  return usePainting().start(kind, { ...slot, assign: (value) => (texture.value = value) });
}

async function drop(event: DragEvent): Promise<void> {
  const [path] = await droppedPaths(event);
  if (path) await choose(path);
}
</script>

<template>
  <div class="inline fill slot" @drop.prevent.stop="drop">
    <span class="inline fill named">
      <button
        class="field inline fill"
        :aria-label="label"
        :title="[file ?? name, 'Click to choose an image, or drop one here'].filter(Boolean).join('\n')"
        @click="choose()"
      >
        <PixelCanvas v-if="thumbnail" :pixels="thumbnail" />
        <ClippedName :class="{ muted: !name, broken: isBroken }" :text="name ?? 'None'" />
      </button>
      <span v-if="name" class="inline actions">
        <IconButton
          v-if="isOwnFile"
          :label="`Edit ${label} in another program`"
          :icon="SquarePen"
          @click="editFile(file!)"
        />
        <IconButton :label="`Clear ${label}`" :icon="X" @click="texture = { file: null }" />
      </span>
    </span>
    <IconButton
      v-if="(!name || !context) && !parameter.isLut"
      :label="offersMasks ? `New face masks for ${label}…` : `New painted map for ${label}…`"
      :icon="Paintbrush"
      @click="paint(offersMasks ? 'masks' : 'blank')"
    />
    <!-- Last, so that it stays under the pointer when the others come and go. -->
    <PopoverRoot v-if="context && (context.isInMaterial || isFilled(texture))">
      <PopoverTrigger as-child>
        <IconButton :label="`${label} settings`" :icon="SlidersHorizontal" :class="{ adjusted: isAdjusted }" />
      </PopoverTrigger>
      <PopoverPortal>
        <PopoverContent class="popup" side="bottom" align="end" :side-offset="4" :collision-padding="8">
          <SlotSettings v-model="texture" v-bind="{ parameter, context }" @paint="paint" />
        </PopoverContent>
      </PopoverPortal>
    </PopoverRoot>
  </div>
</template>

<style scoped>
.slot {
  gap: 0;
}

.slot .field {
  gap: 2px;
  padding-right: 3px;
}

canvas {
  flex: none;
  width: 18px;
  height: 18px;
  margin: 0 1px 0 -4px;
  border-radius: 3px;
}

.named {
  position: relative;
}

/* They lie over the name, which in a small window would have room for only a few letters beside them. */
.actions {
  position: absolute;
  right: 0;
  gap: 0;
  border-radius: var(--radius);
  background: var(--raised);
}

.named:not(:hover, :has(:focus-visible)) .actions {
  opacity: 0;
}

.slot .icon-button {
  width: 19px;
}

.slot .adjusted {
  color: var(--accent);
}

.broken {
  color: var(--error);
}
</style>
