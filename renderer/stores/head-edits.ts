import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { HandSetHead } from '#shared/document/hand-set-head';
import { isSameValue, type Vec3 } from '#shared/document/values';
import type { HeadEditing, HeadSettings } from '../engine/assets/models/head/head-settings';
import { useEngine } from './engine';
import { usePlayback } from './playback';
import { useSceneEdits } from './scene-edits';
import { useSelection } from './selection';

/** Setting the selected figure's head by hand. */
export const useHeadEdits = defineStore('headEdits', () => {
  const [store, playback, scene, selection] = [useEngine(), usePlayback(), useSceneEdits(), useSelection()];
  const isOpen = shallowRef(false);
  const isShown = computed(() => isOpen.value && selection.tab === 'object');

  /** Only while it is shown, since a model that names no head must be measured for one. */
  const head = computed((): HeadEditing | undefined => {
    const { model, object } = selection;
    if (!isShown.value || !model || !store.status.models.has(model.id)) return undefined;
    return store.engine.scene.headEditing(model.id, object?.name, playback.time);
  });

  function toggle(): void {
    isOpen.value = !isShown.value;
    if (isOpen.value) selection.tab = 'object';
  }

  /** Without an entry, the head is found by itself again. */
  function replace(entry?: HandSetHead): void {
    const earlier = head.value?.entry;
    scene.editModel(selection.model!.id, (model) => {
      const others = (model.heads ?? []).filter((other) => !isSameValue(other, earlier));
      const heads = entry ? [...others, entry] : others;
      if (heads.length > 0) model.heads = heads;
      else delete model.heads;
    });
  }

  return {
    isShown,
    head,
    toggle,
    set: (change: Partial<HeadSettings>) => replace(head.value!.entryWith(change)),
    moveTo: (point: Vec3) => replace(head.value!.entryAt(point)),
    reset: () => replace(),
  };
});
