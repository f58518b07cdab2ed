<script setup lang="ts">
import { computed } from 'vue';
import { VIDEO_FORMAT_NAMES, VIDEO_FORMATS } from '#shared/video/formats';
import { MAX_SECONDS } from '#shared/video/timing';
import { counted } from '#shared/wording';
import ModalDialog from '../controls/ModalDialog.vue';
import NumberField from '../controls/NumberField.vue';
import PropertyRow from '../controls/PropertyRow.vue';
import SelectField from '../controls/SelectField.vue';
import { useVideo } from '../stores/video';
import FrameSizeRows from './FrameSizeRows.vue';

const FORMATS = VIDEO_FORMAT_NAMES.map((value) => ({ value, label: VIDEO_FORMATS[value].label }));

const video = useVideo();
const { choices } = video;
const timed = computed(() => (video.hasClip ? 'clip' : 'shaders'));
const motions = computed((): { value: typeof choices.motion; label: string }[] => [
  { value: 'camera', label: 'Turn the camera' },
  { value: 'light', label: 'Turn the light' },
  ...(video.hasTime ? [{ value: 'clip' as const, label: `Only the ${timed.value}` }] : []),
]);
const hasAlpha = computed(() => VIDEO_FORMATS[choices.format].hasAlpha);
const warning = computed(() => {
  const cut = video.cutClip && Number(video.cutClip.toFixed(2));
  return video.refusal ?? (cut && `A clip of ${cut} s is cut off, and jumps where the video loops`);
});
const timeLeft = computed(() => {
  const seconds = video.progress?.secondsLeft;
  if (seconds === undefined) return '';
  if (seconds === 0) return 'Finishing';
  return seconds < 90 ? `${Math.ceil(seconds)} s left` : `${Math.round(seconds / 60)} min left`;
});
</script>

<template>
  <ModalDialog
    v-model="video.isDialogOpen"
    title="Export video"
    description="A loop of what the frame holds."
    :width="284"
    is-aside
  >
    <div :inert="Boolean(video.progress)" :class="{ idle: video.progress }">
      <PropertyRow label="Motion"
        ><SelectField v-model="choices.motion" label="Motion" :choices="motions"
      /></PropertyRow>
      <PropertyRow v-if="video.hasTime && choices.motion !== 'clip'" :label="`Play the ${timed}`">
        <input v-model="choices.playsTime" type="checkbox" :aria-label="`Play the ${timed}`" />
      </PropertyRow>
      <PropertyRow
        label="Seconds"
        tooltip="Until it is set, a clip plays a whole number of times."
        :is-set="choices.seconds !== undefined"
        @reset="choices.seconds = undefined"
      >
        <NumberField
          label="Seconds"
          logarithmic
          :range="[0.1, MAX_SECONDS]"
          :model-value="video.timing.seconds"
          @update:model-value="choices.seconds = $event"
        />
      </PropertyRow>
      <PropertyRow label="Frame rate" :is-set="choices.fps !== undefined" @reset="choices.fps = undefined">
        <NumberField
          label="Frame rate"
          integer
          :range="[1, VIDEO_FORMATS[choices.format].maxFps]"
          :model-value="video.filming.fps"
          @update:model-value="choices.fps = $event"
        />
      </PropertyRow>
      <hr />
      <FrameSizeRows />
      <PropertyRow label="Format"
        ><SelectField v-model="choices.format" label="Format" :choices="FORMATS"
      /></PropertyRow>
      <PropertyRow label="Transparent">
        <input
          type="checkbox"
          aria-label="Transparent background"
          :checked="video.filming.transparent"
          :disabled="!hasAlpha"
          @change="choices.transparent = !choices.transparent"
        />
        <span v-if="!hasAlpha" class="muted">Not in MP4</span>
      </PropertyRow>
    </div>
    <div v-if="video.progress" class="summary">
      <progress :value="video.progress.done" :max="video.progress.frames" aria-label="Exporting the video" />
      <span class="inline muted">
        <span class="fill">Frame {{ video.progress.done }} of {{ video.progress.frames }}</span
        >{{ timeLeft }}
      </span>
    </div>
    <div v-else-if="warning" class="summary warning" role="alert">{{ warning }}.</div>
    <div v-else class="summary muted">
      {{ counted(video.timing.frames, 'frame') }} of {{ video.storedSize.width }} ×
      {{ video.storedSize.height }}
    </div>
    <template #actions>
      <button class="button primary" :disabled="Boolean(video.progress || video.refusal)" @click="video.save">
        Export…
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
hr {
  margin: 6px 12px;
  border: 0;
  border-top: 1px solid var(--line);
}

.idle {
  opacity: 0.5;
}

.summary {
  display: grid;
  align-content: center;
  min-height: 36px;
  margin: 6px 12px 0;
}

progress {
  width: 100%;
}

.warning {
  color: var(--warning);
}
</style>
