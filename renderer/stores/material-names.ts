import { defineStore } from 'pinia';
import { computed, type ComputedRef } from 'vue';
import type { Look } from '#shared/document/project';
import { shortNames } from '#shared/model/short-names';
import { basename } from '#shared/paths';
import { usePresets } from './presets';
import { useSelection, type SceneMaterial } from './selection';

/** What the panels call a material and its look, where there is no room for all of it. */
export const useMaterialNames = defineStore('materialNames', () => {
  const selection = useSelection();
  const names = shortened(() => selection.sceneMaterials.map(({ name }) => name));
  const looks = shortened(() => selection.sceneMaterials.map(({ look }) => lookNameOf(look)));

  const shorten = (name: string): string => names.value.get(name) ?? name;

  return {
    shorten,
    /** A name that the artist gave stays as it was typed. */
    nameOf: ({ name, label }: SceneMaterial): string => (label === name ? shorten(name) : label),
    lookOf: ({ look }: SceneMaterial): string => looks.value.get(lookNameOf(look)) ?? lookNameOf(look),
  };
});

/** Its preset, or else its shader. */
export function lookNameOf(look: Look): string {
  return usePresets().wornBy(look)?.name ?? basename(look.shader);
}

/** By way of one text, so that an edit that changes no name shortens nothing again. */
function shortened(names: () => string[]): ComputedRef<Map<string, string>> {
  const text = computed(() => JSON.stringify(names()));
  return computed(() => shortNames(JSON.parse(text.value) as string[]));
}
