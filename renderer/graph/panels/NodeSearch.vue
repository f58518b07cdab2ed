<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { computed, onMounted, shallowRef, useTemplateRef, watch } from 'vue';
import { offersFor, searchOffers, type Offer } from '#shared/graph/offers';
import { clamp } from '../../controls/drag';
import { useGraphEditor, type Search } from '../stores/graph-editor';
import { useGraphEdits } from '../stores/graph-edits';
import { useGraphFile } from '../stores/graph-file';
import { categoryColor } from './node-views';

const [WIDTH, HEIGHT] = [300, 340];

const props = defineProps<{ search: Search }>();
const emit = defineEmits<{ close: [] }>();
const [file, editor, edits] = [useGraphFile(), useGraphEditor(), useGraphEdits()];
const [popup, field] = [useTemplateRef('popup'), useTemplateRef('field')];
const query = shallowRef('');
const active = shallowRef(0);

const offers = computed(() => {
  const open = [file.path, ...file.parents.map(({ path }) => path)];
  return offersFor(
    file.graph!,
    file.library,
    file.loadedFiles.filter((path) => !open.includes(path)),
    editor.keywords,
  );
});
const found = computed(() => searchOffers(offers.value, query.value, props.search.wire));
const place = computed(() => ({
  left: `${clamp(props.search.screen[0], 8, innerWidth - WIDTH - 8)}px`,
  top: `${clamp(props.search.screen[1] - 16, 8, innerHeight - HEIGHT - 8)}px`,
  width: `${WIDTH}px`,
  maxHeight: `${HEIGHT}px`,
}));

function choose(offer?: Offer): void {
  if (offer) edits.add(offer.seed, props.search.at, props.search.wire);
  emit('close');
}

function move(by: number): void {
  active.value = clamp(active.value + by, 0, found.value.length - 1);
  popup.value!.querySelectorAll('li')[active.value]?.scrollIntoView({ block: 'nearest' });
}

watch(query, () => (active.value = 0));
onMounted(() => field.value!.focus());
// On the press, because the release that ends a wire's drag counts as a click.
useEventListener('pointerdown', ({ target }) => popup.value!.contains(target as Node) || emit('close'), {
  capture: true,
});
</script>

<template>
  <div ref="popup" class="popup search" :style="place" role="dialog" aria-label="Add a node">
    <input
      ref="field"
      v-model="query"
      type="search"
      class="field"
      :placeholder="
        search.wire ? `Nodes that ${search.wire.isOutput ? 'take' : 'give'} a ${search.wire.type}` : 'Search nodes'
      "
      aria-label="Search nodes"
      @keydown.down.prevent="move(1)"
      @keydown.up.prevent="move(-1)"
      @keydown.enter="choose(found[active])"
      @keydown.esc.stop="emit('close')"
    />
    <ul class="scroll" role="listbox">
      <li
        v-for="(offer, index) in found"
        :key="index"
        class="inline"
        role="option"
        :aria-label="offer.shape.title"
        :aria-selected="index === active"
        @pointermove="active = index"
        @click="choose(offer)"
      >
        <i :style="{ background: categoryColor(offer.shape.category) }" />
        <span class="fill ellipsis">{{ offer.shape.title }}</span>
        <small class="muted">{{ offer.shape.category }}</small>
      </li>
    </ul>
    <p class="muted">
      {{ found[active]?.shape.description ?? 'No node matches. A custom function can hold any GLSL.' }}
    </p>
  </div>
</template>

<style scoped>
.search {
  position: fixed;
  display: flex;
  flex-direction: column;
  gap: 5px;
}
.field {
  flex: none;
}
ul {
  flex: initial;
  margin: 0;
  padding: 0;
}
li {
  gap: 7px;
  height: var(--row);
  padding: 0 6px;
  border-radius: var(--radius);
}
li[aria-selected='true'] {
  background: var(--accent-wash);
}
i {
  width: 9px;
  height: 9px;
  border-radius: 3px;
  filter: brightness(1.5);
}
p {
  flex: none;
  height: 58px;
  margin: 0;
  padding: 5px 6px 0;
  overflow: hidden;
  border-top: 1px solid var(--line);
}
</style>
