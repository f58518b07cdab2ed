<script setup lang="ts">
import { ChevronDown, ChevronUp } from '@lucide/vue';
import { useWindowSize } from '@vueuse/core';
import { computed, toRef, watch, type Ref } from 'vue';
import { hasErrors, uniqueProblems } from '#shared/problem';
import { useLayout } from '../../host/layout';
import { clamp, drag } from '../../controls/drag';
import IconButton from '../../controls/IconButton.vue';
import TabBar from '../../controls/TabBar.vue';
import { useAttachments } from '../../stores/attachments';
import { useEngine } from '../../stores/engine';
import { useGraphEditor } from '../../graph/stores/graph-editor';
import { useNotices } from '../../stores/notices';
import { usePresets } from '../../stores/presets';
import { useReferenceImages } from '../../stores/reference-images';
import { useSnapshots } from '../../stores/snapshots';
import { useStyles } from '../../stores/styles';
import { DRAWER_TABS, useViews } from '../../stores/views';
import GraphPanel from '../../graph/panels/GraphPanel.vue';
import ComparePanel from './ComparePanel.vue';
import PresetBrowser from './PresetBrowser.vue';
import ProblemList from './ProblemList.vue';
import StyleBrowser from './StyleBrowser.vue';
import TexturePanel from './TexturePanel.vue';

/** The bars above and below, and a viewport that still shows a model. */
const KEPT_FREE = 310;

const [attachments, engine, notices, presets] = [useAttachments(), useEngine(), useNotices(), usePresets()];
const tab = toRef(useViews(), 'drawerTab');
const [listHeight, graphHeight] = [useLayout('drawer height', 250), useLayout('graph height', 460)];
const heightOfTab = (): Ref<number> => (tab.value === 'graph' ? graphHeight : listHeight);
const { height: windowHeight } = useWindowSize();
const tallest = computed(() => Math.max(windowHeight.value - KEPT_FREE, windowHeight.value / 2));
const height = computed({
  get: () => Math.min(heightOfTab().value, tallest.value),
  set: (value) => (heightOfTab().value = value),
});
const problems = computed(() => [
  ...notices.failures,
  ...engine.status.problems,
  ...attachments.findings,
  ...useReferenceImages().problems,
  ...useSnapshots().problems,
  ...uniqueProblems([...presets.problems, ...useStyles().problems]),
]);

watch(
  () => notices.failures,
  (failures) => failures.length > 0 && (tab.value = 'problems'),
);

watch(
  () => useGraphEditor().reveals,
  () => (tab.value = 'graph'),
);

function resize(start: PointerEvent): void {
  drag(start, { move: (_, dy) => (height.value = clamp(height.value - dy, 80, tallest.value)) });
}
</script>

<template>
  <section class="drawer" aria-label="Drawer">
    <div v-if="tab" class="grip" @pointerdown="resize" />
    <TabBar v-model="tab" :tabs="DRAWER_TABS">
      <template #badge="{ tab: name }">
        <span v-if="name === 'problems' && problems.length > 0" class="count" :class="{ error: hasErrors(problems) }">
          {{ problems.length }}
        </span>
      </template>
      <IconButton
        :label="tab ? 'Close the drawer' : 'Open the drawer'"
        :icon="tab ? ChevronDown : ChevronUp"
        @click="tab = tab ? undefined : 'presets'"
      />
    </TabBar>
    <div v-if="tab" class="panel" :style="{ height: `${height}px` }">
      <PresetBrowser v-if="tab === 'presets'" />
      <StyleBrowser v-else-if="tab === 'styles'" />
      <GraphPanel v-else-if="tab === 'graph'" />
      <ComparePanel v-else-if="tab === 'compare'" />
      <TexturePanel v-else-if="tab === 'textures'" />
      <ProblemList v-else :problems="problems" />
    </div>
  </section>
</template>

<style scoped>
.drawer {
  position: relative;
  border-top: 2px solid var(--window);
}

.grip {
  position: absolute;
  inset: -4px 0 auto;
  height: 6px;
  cursor: ns-resize;
}

.count {
  min-width: 16px;
  border-radius: 8px;
  background: var(--warning);
  color: var(--window);
  font-size: 10px;
  font-weight: 700;
}

.count.error {
  background: var(--error);
}
</style>
