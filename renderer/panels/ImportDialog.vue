<script setup lang="ts">
import { onUnmounted, shallowRef } from 'vue';
import type { Bundle } from '#shared/bundle/bundle';
import ModalDialog from '../controls/ModalDialog.vue';
import PropertyRow from '../controls/PropertyRow.vue';
import SelectField from '../controls/SelectField.vue';
import { counted } from '../controls/wording';
import { useBundles } from '../stores/bundles';
import { useNotices } from '../stores/notices';
import { usePresets } from '../stores/presets';

const props = defineProps<{ bundle: Bundle }>();
const [bundles, notices, presets] = [useBundles(), useNotices(), usePresets()];
const into = shallowRef(presets.places.at(-1)!.value);
const appliesLook = shallowRef(true);

const { manifest, files, look } = props.bundle;
const tiles = manifest.presets.map(({ name, thumbnail }) => ({
  name,
  address: URL.createObjectURL(new Blob([files.get(thumbnail)!.slice()], { type: 'image/png' })),
}));
onUnmounted(() => tiles.forEach(({ address }) => URL.revokeObjectURL(address)));

const count = (folder: string): number => [...files.keys()].filter((name) => name.startsWith(folder)).length;
const contents = [
  counted(tiles.length, 'preset'),
  `${counted(count('shaders/'), 'shader file')} and ${counted(count('textures/'), 'texture')}`,
  ...(look ? ['with lighting and post effects'] : []),
];
const description = `${contents.join(', ')}. No file of yours is replaced.`;
</script>

<template>
  <ModalDialog
    :model-value="true"
    :title="`Import ${manifest.name}`"
    :description="description"
    :width="620"
    @update:model-value="bundles.incoming = undefined"
  >
    <div class="tiles">
      <figure v-for="{ name, address } in tiles" :key="address">
        <img :src="address" alt="" />
        <figcaption class="ellipsis" :title="name">{{ name }}</figcaption>
      </figure>
    </div>
    <PropertyRow label="Keep in"><SelectField v-model="into" label="Keep in" :choices="presets.places" /></PropertyRow>
    <PropertyRow v-if="look" label="Dress and light this scene" tooltip="Materials are matched by name.">
      <input v-model="appliesLook" type="checkbox" aria-label="Dress and light this scene" />
    </PropertyRow>
    <template #actions
      ><button class="button primary" @click="notices.attempt(() => bundles.unpack(into, appliesLook))">
        Import
      </button></template
    >
  </ModalDialog>
</template>

<style scoped>
.tiles {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
  max-height: 50vh;
  margin: 0 12px 10px;
  overflow: auto;
}

figure {
  width: 76px;
  margin: 0;
  text-align: center;
}

img {
  display: block;
  width: 100%;
  border-radius: 6px;
  background: var(--field);
}
</style>
