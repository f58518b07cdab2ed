<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue';
import ModalDialog from '../controls/ModalDialog.vue';
import { sharedLosses } from '#shared/targets/shared-losses';
import { counted } from '#shared/wording';
import { useExports, type Outgoing } from '../stores/exports';
import { useMaterialNames } from '../stores/material-names';
import { useNotices } from '../stores/notices';

const TITLES: Record<Outgoing['format'], string> = {
  bundle: 'Export bundle',
  glb: 'Export GLB',
  vrm: 'Export VRM',
  godot: 'Export to Godot',
  unity: 'Export to Unity',
  unitypackage: 'Export Unity package',
};

const props = defineProps<{ outgoing: Outgoing }>();
const [exports, notices] = [useExports(), useNotices()];
const [isAgreed, keepInStep, replace] = [shallowRef(false), shallowRef(false), ref<string[]>([])];
watch(
  () => props.outgoing.ready,
  (ready) => ([isAgreed.value, keepInStep.value, replace.value] = [false, ready?.isLinked ?? false, []]),
  { immediate: true },
);

const strangers = computed(() => props.outgoing.ready?.strangers ?? []);
const differences = computed(() => {
  const { losses = [], notes = [] } = props.outgoing.ready ?? {};
  return [...sharedLosses(losses, useMaterialNames().shorten), ...notes];
});
const isForEngine = computed(() => !['bundle', 'glb', 'vrm'].includes(props.outgoing.format));
const description = computed(() => {
  const { format, ready } = props.outgoing;
  if (format === 'glb')
    return 'Toon and cel materials are fitted to MToon, with ordinary glTF materials as the fallback.';
  if (format === 'vrm')
    return 'Its looks are fitted to MToon. Its humanoid, expressions, spring bones and licence stay as they are.';
  if (!ready) return format === 'bundle' ? 'Drawing the reference pictures…' : 'Translating the shaders…';
  const size = kilobytes(ready.files.reduce((sum, file) => sum + file.size, 0));
  return `${ready.files.length} files, ${size} in all${ready.destination ? `, into ${ready.destination}` : '.'}`;
});
const kilobytes = (bytes: number): string => `${Math.ceil(bytes / 1024).toLocaleString()} kB`;

function write(): void {
  const agreed = isAgreed.value ? strangers.value.map(({ file }) => file) : [];
  void notices.attempt(() => exports.write({ agreed, replace: [...replace.value], keepInStep: keepInStep.value }));
}
</script>

<template>
  <ModalDialog
    :model-value="true"
    :title="TITLES[outgoing.format]"
    :description="description"
    :width="620"
    @update:model-value="exports.dismiss"
  >
    <progress v-if="!outgoing.ready" :value="outgoing.progress" />
    <template v-else>
      <ul v-if="outgoing.ready.files.length > 0" aria-label="Contents">
        <li v-for="{ name, size } in outgoing.ready.files" :key="name" class="inline">
          <span class="fill ellipsis">{{ name }}</span><span class="muted">{{ kilobytes(size) }}</span>
        </li>
      </ul>
      <section v-if="differences.length > 0">
        <p>What will differ:</p>
        <ul aria-label="Losses">
          <li v-for="note in differences" :key="note">{{ note }}.</li>
        </ul>
      </section>
      <section v-if="outgoing.ready.removed?.length" class="question">
        <p>These are from an earlier export, and will be removed.</p>
        <ul aria-label="Removed files">
          <li v-for="name in outgoing.ready.removed" :key="name">{{ name }}</li>
        </ul>
      </section>
      <section v-if="outgoing.ready.edited?.length" class="question">
        <p>These were edited in the game. Tick those to overwrite; the others stay as they are.</p>
        <ul aria-label="Edited files">
          <li v-for="name in outgoing.ready.edited" :key="name">
            <label class="inline"><input v-model="replace" type="checkbox" :value="name" />{{ name }}</label>
          </li>
        </ul>
      </section>
    </template>
    <section v-if="strangers.length > 0" class="question">
      <label class="inline">
        <input v-model="isAgreed" type="checkbox" />
        Pack {{ counted(strangers.length, 'file') }} from outside the project's folder:
      </label>
      <ul aria-label="Outside files">
        <li v-for="{ file, link } in strangers" :key="file">
          {{ file }}<span v-if="link" class="muted"> (through {{ link }})</span>
        </li>
      </ul>
    </section>
    <section v-if="isForEngine && outgoing.ready">
      <label class="inline">
        <input v-model="keepInStep" type="checkbox" />
        Keep in step<span class="muted">Every later edit or save rewrites the files that it changes</span>
      </label>
    </section>
    <template #actions>
      <button class="button primary" :disabled="!outgoing.ready || (strangers.length > 0 && !isAgreed)" @click="write">
        {{ outgoing.format === 'bundle' ? 'Export…' : 'Export' }}
      </button>
    </template>
  </ModalDialog>
</template>

<style scoped>
progress {
  width: calc(100% - 24px);
  margin: 0 12px;
}

ul {
  max-height: 28vh;
  margin: 0 12px;
  padding: 4px 8px;
  overflow: auto;
  border-radius: var(--radius);
  background: var(--panel);
  list-style: none;
}

li {
  padding: 2px 0;
}

section > :is(p, label) {
  margin: 10px 12px 4px;
}

section ul {
  overflow-wrap: anywhere;
}

.question > :is(p, label) {
  color: var(--warning);
}

.question ul {
  max-height: 14vh;
}
</style>
