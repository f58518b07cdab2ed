import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { Values } from '#shared/document/values';
import type { ViewRequest } from '../engine/passes/debug-view';

/** How the scene is being looked at. None of this is in the document or its undo history. */
export const useViews = defineStore('views', () => {
  /** Absent for the shaded picture. */
  const current = shallowRef<string>();
  const valuesByView = shallowRef(new Map<string, Values>());
  const wipe = shallowRef<number>();
  const isProbing = shallowRef(false);
  const showsStatistics = shallowRef(false);

  const request = computed((): ViewRequest | undefined => {
    const reference = current.value;
    return reference === undefined ? undefined : { reference, values: valuesByView.value.get(reference) ?? {} };
  });

  function editValues(change: (values: Values) => void): void {
    const values = { ...request.value?.values };
    change(values);
    valuesByView.value = new Map(valuesByView.value).set(current.value!, values);
  }

  function toggleWipe(): void {
    wipe.value = wipe.value === undefined ? 0.5 : undefined;
  }

  return { current, wipe, isProbing, showsStatistics, request, editValues, toggleWipe };
});
