<script setup lang="ts">
import { computed } from 'vue';
import ModalDialog from '../controls/ModalDialog.vue';
import { useBundles, type Outgoing } from '../stores/bundles';
import { useNotices } from '../stores/notices';

const props = defineProps<{ outgoing: Outgoing }>();
const [bundles, notices] = [useBundles(), useNotices()];

const files = computed(() =>
  'packed' in props.outgoing
    ? props.outgoing.packed.files.toSorted((a, b) => Number(!a.outside) - Number(!b.outside))
    : [],
);
const description = computed(() => {
  if ('planned' in props.outgoing)
    return 'Toon and cel materials are fitted to MToon, with ordinary glTF materials as the fallback.';
  return 'packed' in props.outgoing
    ? `${files.value.length} files, ${kilobytes(props.outgoing.packed.bytes.length)} in all.`
    : 'Drawing the reference pictures…';
});
const kilobytes = (bytes: number): string => `${Math.ceil(bytes / 1024).toLocaleString()} kB`;

function write(): void {
  const { outgoing } = props;
  if (!('progress' in outgoing)) void notices.attempt(() => bundles.write(outgoing));
}
</script>

<template>
  <ModalDialog
    :model-value="true"
    :title="'planned' in outgoing ? 'Export GLB' : 'Export bundle'"
    :description="description"
    :width="620"
    @update:model-value="bundles.dismiss"
  >
    <progress v-if="'progress' in outgoing" :value="outgoing.progress" />
    <ul v-else aria-label="Contents">
      <li v-for="loss in 'planned' in outgoing ? outgoing.planned.losses : []" :key="loss">{{ loss }}.</li>
      <li v-for="{ name, size, outside } in files" :key="name">
        <div class="inline">
          <span class="fill ellipsis">{{ name }}</span><span class="muted">{{ kilobytes(size) }}</span>
        </div>
        <div v-if="outside" class="outside">From outside the project's folder: {{ outside }}</div>
      </li>
    </ul>
    <template #actions
      ><button class="button primary" :disabled="'progress' in outgoing" @click="write">Export…</button></template
    >
  </ModalDialog>
</template>

<style scoped>
progress {
  width: calc(100% - 24px);
  margin: 0 12px;
}

ul {
  max-height: 50vh;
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

.outside {
  color: var(--warning);
  overflow-wrap: anywhere;
}
</style>
