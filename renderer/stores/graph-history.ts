import { useEventListener } from '@vueuse/core';
import { defineStore } from 'pinia';
import { shallowReactive, shallowRef } from 'vue';
import type { Graph } from '#shared/graph/graph';

const MAX_UNDO_STEPS = 200;

type History = Record<'past' | 'future', Graph[]>;

/** Undo for each graph file, kept while the editor visits another. */
export const useGraphHistory = defineStore('graphHistory', () => {
  const histories = shallowReactive(new Map<string, History>());
  const isPointerDown = shallowRef(false);
  let hasRecordedGesture = false;

  // Whatever is edited between pressing and releasing the pointer undoes as one step.
  useEventListener(
    ['pointerdown', 'pointerup', 'pointercancel'],
    ({ type }) => {
      isPointerDown.value = type === 'pointerdown';
      hasRecordedGesture = false;
    },
    { capture: true },
  );

  const of = (path: string): History => histories.get(path) ?? { past: [], future: [] };

  function record(path: string, before: Graph): void {
    if (!hasRecordedGesture)
      histories.set(path, { past: [...of(path).past.slice(1 - MAX_UNDO_STEPS), before], future: [] });
    hasRecordedGesture = isPointerDown.value;
  }

  function step(path: string, current: Graph, from: keyof History): Graph | undefined {
    const history = of(path);
    const to = from === 'past' ? 'future' : 'past';
    if (history[from].length > 0)
      histories.set(path, { ...history, [from]: history[from].slice(0, -1), [to]: [...history[to], current] });
    return history[from].at(-1);
  }

  function move(from: string, to: string): void {
    histories.set(to, of(from));
    histories.delete(from);
  }

  return { isPointerDown, of, record, step, move };
});
