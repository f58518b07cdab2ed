import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { Project } from '#shared/document/project';
import type { Values } from '#shared/document/values';
import type { ViewRequest } from '../engine/scene/debug-view';
import type { RoleDisplay } from '../engine/scene/stage';
import type { Wanted } from '../engine/world';
import type { Turntable } from '#shared/video/timing';

export const DRAWER_TABS = ['styles', 'presets', 'graph', 'textures', 'compare', 'problems'] as const;

/** Always the same object, because the engine tells values apart by identity. */
const NO_VALUES: Values = {};

/** How the scene is being looked at. None of this is in the document or its undo history. */
export const useViews = defineStore('views', () => {
  /** Absent for the shaded picture. */
  const current = shallowRef<string>();
  const valuesByView = shallowRef(new Map<string, Values>());
  const wipe = shallowRef<number>();
  /** Where a snapshot or a reference image ends. */
  const compareWipe = shallowRef(0.5);
  const isProbing = shallowRef(false);
  const showsStatistics = shallowRef(false);
  const showsShortcuts = shallowRef(false);
  const showsSearch = shallowRef(false);
  /** Absent while the drawer is closed. */
  const drawerTab = shallowRef<(typeof DRAWER_TABS)[number]>();
  const roles = shallowRef<RoleDisplay>();
  /** Drawn in place of the document for a moment, such as with a hovered preset. */
  const preview = shallowRef<Project>();
  /** While a video or a contact sheet is drawn, the engine follows this alone, and the viewport holds its picture. */
  const filmed = shallowRef<Wanted>();
  const turntable = shallowRef<Turntable>();
  /** Degrees by which the turntable has carried the main light from where the document has it. */
  const sunTurn = shallowRef(0);

  const request = computed((): ViewRequest | undefined => {
    const reference = current.value;
    return reference === undefined ? undefined : { reference, values: valuesByView.value.get(reference) ?? NO_VALUES };
  });

  function editValues(change: (values: Values) => void): void {
    const values = { ...request.value?.values };
    change(values);
    valuesByView.value = new Map(valuesByView.value).set(current.value!, values);
  }

  function toggleWipe(): void {
    wipe.value = wipe.value === undefined ? 0.5 : undefined;
  }

  function toggleTurntable(what: Turntable): void {
    turntable.value = turntable.value === what ? undefined : what;
    sunTurn.value = 0;
  }

  return {
    showsShortcuts,
    showsSearch,
    drawerTab,
    roles,
    preview,
    filmed,
    turntable,
    sunTurn,
    toggleTurntable,
    current,
    wipe,
    compareWipe,
    isProbing,
    showsStatistics,
    request,
    editValues,
    toggleWipe,
  };
});
