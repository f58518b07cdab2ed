<script setup lang="ts">
import { ConnectionMode, SelectionMode, useVueFlow, VueFlow } from '@vue-flow/core';
import '@vue-flow/core/dist/style.css';
import { refAutoReset } from '@vueuse/core';
import { computed, markRaw, nextTick, onBeforeUnmount, useTemplateRef, watch } from 'vue';
import { enclosing } from '#shared/graph/layout';
import { clamp } from '../../controls/drag';
import { useGraphEditor, type GraphCanvas } from '../stores/graph-editor';
import { useGraphEdits } from '../stores/graph-edits';
import './graph.css';
import GraphWires from './GraphWires.vue';
import GroupFrame from './GroupFrame.vue';
import NodeCard from './NodeCard.vue';
import ReroutePoint from './ReroutePoint.vue';
import { pointAt, useFlowGestures } from './use-flow-gestures';
import { useFlowSync } from './use-flow-sync';

const MIN_ZOOM = 0.05;
/** Below this, small text cannot be read, and is not drawn. */
const DETAIL_ZOOM = 0.38;
const SETTINGS_GAP = 16;

const [editor, edits, flow] = [useGraphEditor(), useGraphEdits(), useVueFlow()];
const contents = useFlowSync(flow);
useFlowGestures(flow, contents);
const element = useTemplateRef('element');
const isDistant = computed(() => flow.viewport.value.zoom < DETAIL_ZOOM);
const isMoving = refAutoReset(false, 500);
for (const onMove of [flow.onMove, flow.onNodeDrag]) onMove(() => (isMoving.value = true));
let pointer: MouseEvent | undefined;
const trackPointer = (event?: MouseEvent): void => void (pointer = event);

async function frame(ids?: string[]): Promise<void> {
  await nextTick();
  const isWanted = (id: string): boolean => ids?.includes(id) ?? true;
  const boxes = [
    ...[...contents.boxes.value].flatMap(([id, box]) => (isWanted(id) ? [box] : [])),
    ...contents.frames.value.flatMap(({ members, box }) => (members.every(isWanted) ? [box] : [])),
  ];
  if (boxes.length === 0 || !element.value) return;
  const [{ x, y, width, height }, { clientWidth, clientHeight }] = [enclosing(boxes), element.value];
  const zoom = clamp(Math.min((clientWidth - 24) / width, (clientHeight - 24) / height), MIN_ZOOM, 1);
  // A lone output node leaves the room on its left, where the work will go.
  const across = contents.boxes.value.size === 1 ? 0.85 : 0.5;
  await flow.setViewport({
    x: clientWidth * across - (x + width / 2) * zoom,
    y: clientHeight / 2 - (y + height / 2) * zoom,
    zoom,
  });
}

/** Pans until the selected node is clear of its settings, which float over the canvas. */
async function uncoverSelected(): Promise<void> {
  await nextTick();
  const [node, settings] = ['.vue-flow__node.selected', '[aria-label="Node settings"]'].map((selector) =>
    element.value?.parentElement!.querySelector(selector)?.getBoundingClientRect(),
  );
  if (!node || !settings || node.top > settings.bottom) return;
  const covered = node.right + SETTINGS_GAP - settings.left;
  if (covered > 0) flow.panBy({ x: -covered, y: 0 });
}
flow.onNodeClick(() => void uncoverSelected());

const canvas: GraphCanvas = markRaw({
  frame,
  async select(ids) {
    editor.selectedWires = [];
    // The edit that makes the nodes may still be running.
    await Promise.resolve().then(() => nextTick());
    for (const node of flow.nodes.value) node.selected = ids.includes(node.id);
    await uncoverSelected();
  },
  focusPoint() {
    const { left, top, width, height } = element.value!.getBoundingClientRect();
    return pointAt(flow, pointer ?? { clientX: left + width / 3, clientY: top + height / 3 });
  },
});

flow.onInit(() => {
  editor.canvas = canvas;
  // A long graph would be too small to read, so it opens on its first group.
  void frame(contents.frames.value.length > 2 ? contents.frames.value[0].members : undefined);
});
// What was in the middle stays there when the canvas changes size.
watch(flow.dimensions, (now, before) => {
  const { x, y, zoom } = flow.viewport.value;
  if (editor.canvas === canvas && before.width > 0)
    void flow.setViewport({ x: x + (now.width - before.width) / 2, y: y + (now.height - before.height) / 2, zoom });
});
onBeforeUnmount(() => {
  if (editor.canvas === canvas) editor.canvas = undefined;
  [editor.selected, editor.selectedWires, editor.selectedGroup, editor.search] = [[], [], undefined, undefined];
});

function searchAt(event: MouseEvent): void {
  if ((event.target as Element).matches('.vue-flow__pane')) editor.search = pointAt(flow, event);
}

function dropProperty(event: DragEvent): void {
  const seed = event.dataTransfer?.getData('application/x-celadon-node');
  if (seed) edits.add(JSON.parse(seed), pointAt(flow, event).at);
}
</script>

<template>
  <div
    ref="element"
    class="graph-canvas fill"
    :class="{ distant: isDistant, moving: isMoving }"
    role="application"
    aria-label="Graph canvas"
    @pointermove="trackPointer"
    @pointerleave="trackPointer()"
    @dblclick="searchAt"
    @drop="dropProperty"
  >
    <VueFlow
      :min-zoom="MIN_ZOOM"
      :max-zoom="1.75"
      :connection-mode="ConnectionMode.Strict"
      :selection-mode="SelectionMode.Partial"
      :connect-on-click="false"
      :delete-key-code="null"
      :pan-activation-key-code="null"
      :pan-on-drag="[0, 1]"
      :zoom-on-double-click="false"
      :elevate-nodes-on-select="false"
      disable-keyboard-a11y
    >
      <template #zoom-pane><GraphWires :contents="contents" /></template>
      <template #node-card="{ data }"><NodeCard :view="data" /></template>
      <template #node-reroute="{ data }"><ReroutePoint :view="data" /></template>
      <template #node-frame="{ data }"><GroupFrame :frame="data" /></template>
    </VueFlow>
  </div>
</template>
