<script setup lang="ts">
import { Pencil, Plus, Trash2, Video } from '@lucide/vue';
import { shallowRef, type Directive } from 'vue';
import FoldGroup from '../../controls/FoldGroup.vue';
import IconButton from '../../controls/IconButton.vue';
import { useDocument } from '../../stores/document';
import { useSceneEdits } from '../../stores/scene-edits';
import { useViewport } from '../../stores/viewport';
import OutlinerRow from './OutlinerRow.vue';

const [doc, scene, viewport] = [useDocument(), useSceneEdits(), useViewport()];
const renaming = shallowRef<number>();
const vSelected: Directive<HTMLInputElement> = { mounted: (input) => (input.focus(), input.select()) };

function rename(index: number, { target }: Event): void {
  const name = (target as HTMLInputElement).value.trim();
  if (name) doc.edit(({ bookmarks }) => (bookmarks[index].name = name));
}
</script>

<template>
  <FoldGroup title="Cameras">
    <template #actions><IconButton label="Bookmark this camera" :icon="Plus" @click="scene.addBookmark" /></template>
    <template v-for="({ name, camera }, index) in doc.project.bookmarks" :key="index">
      <input
        v-if="renaming === index"
        v-selected
        type="text"
        class="field"
        aria-label="Bookmark name"
        :value="name"
        @change="rename(index, $event)"
        @blur="renaming = undefined"
        @keydown.enter="($event.target as HTMLElement).blur()"
      />
      <OutlinerRow
        v-else
        :label="name"
        :icon="Video"
        :selected="String(viewport.camera.position) === String(camera.position)"
        @select="viewport.camera = camera"
      >
        <IconButton :label="`Rename ${name}`" :icon="Pencil" @click="renaming = index" />
        <IconButton
          :label="`Remove ${name}`"
          :icon="Trash2"
          @click="doc.edit(({ bookmarks }) => bookmarks.splice(index, 1))"
        />
      </OutlinerRow>
    </template>
  </FoldGroup>
</template>
