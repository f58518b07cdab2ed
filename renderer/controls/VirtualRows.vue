<script setup lang="ts" generic="Item">
// Rows of one height inside a `.scroll` element. Only those in view exist, so thousands cost no more than a few.
import { useEventListener, useResizeObserver } from '@vueuse/core';
import { computed, shallowRef, useTemplateRef, watch } from 'vue';

/** `--row` in the theme. */
const ROW_PIXELS = 22;
/** Rows beyond each edge, which Tab can move on to. */
const SPARE_ROWS = 8;

const props = defineProps<{
  items: Item[];
  keyOf: (item: Item) => string;
  /** The key of a row to scroll to. */
  revealed?: string;
  /** What narrowed the items. When it changes, that row is scrolled to again. */
  filter?: string;
}>();
const list = useTemplateRef('list');
const scroller = computed(() => list.value?.closest<HTMLElement>('.scroll'));
const first = shallowRef(0);
const count = shallowRef(64);

/** Of the list's top, from the top of the scrolled area. */
const offset = (): number => list.value!.getBoundingClientRect().top - scroller.value!.getBoundingClientRect().top;

function measure(): void {
  first.value = Math.max(Math.floor(-offset() / ROW_PIXELS) - SPARE_ROWS, 0);
  count.value = Math.ceil(scroller.value!.clientHeight / ROW_PIXELS) + 2 * SPARE_ROWS;
}

function reveal(): void {
  const index = props.items.findIndex((item) => props.keyOf(item) === props.revealed);
  if (index < 0 || !scroller.value) return;
  const top = offset() + index * ROW_PIXELS;
  scroller.value.scrollTop += top < 0 ? top : Math.max(top + ROW_PIXELS - scroller.value.clientHeight, 0);
}

useEventListener(scroller, 'scroll', measure, { passive: true });
// The list also moves when a neighbour folds.
useResizeObserver(
  () => (scroller.value ? [scroller.value, ...(scroller.value.children as Iterable<HTMLElement>)] : []),
  measure,
);
watch([() => props.revealed, () => props.filter, scroller], reveal, { flush: 'post' });
</script>

<template>
  <div ref="list" :style="{ height: `${items.length * ROW_PIXELS}px` }">
    <div :style="{ translate: `0 ${Math.min(first, items.length) * ROW_PIXELS}px` }">
      <template v-for="(item, offsetInView) in items.slice(first, first + count)" :key="keyOf(item)"
        ><slot :item="item" :index="first + offsetInView"
      /></template>
    </div>
  </div>
</template>
