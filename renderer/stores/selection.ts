import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { listMaterials, wornMaterial, type ListedMaterial } from '#shared/document/materials';
import type { MaterialAddress, Model, Role } from '#shared/document/project';
import type { MaterialSummary } from '#shared/model/summary';
import type { Subject } from '../engine/scene-queries';
import { useDocument } from './document';
import { useEngine } from './engine';

export const INSPECTOR_TABS = ['material', 'object', 'pose', 'lighting', 'post'] as const;
export type InspectorTab = (typeof INSPECTOR_TABS)[number];

export interface SceneMaterial extends ListedMaterial, MaterialAddress {
  model: Model;
  source: MaterialSummary;
}

export interface SelectedMaterial extends SceneMaterial {
  /** The selected object's, which may override the material's. */
  role: Role;
}

/** What is selected, by name, so that it survives a reload. */
export const useSelection = defineStore('selection', () => {
  const [doc, engine] = [useDocument(), useEngine()];
  /** The editors show the last, and edit them all. */
  const subjects = shallowRef<Subject[]>([]);
  const lightId = shallowRef<string>();
  const tab = shallowRef<InspectorTab>('material');
  /** The contour would hide the very edges being tuned, so it goes at the first edit. */
  const isHighlighted = shallowRef(false);
  watch(
    () => doc.project,
    () => (isHighlighted.value = false),
    { flush: 'sync' },
  );

  const sceneMaterials = computed((): SceneMaterial[] =>
    doc.project.models.flatMap((model) => {
      const sources = new Map(engine.status.models.get(model.id)?.materials.map((source) => [source.name, source]));
      return [...listMaterials(doc.project, model, [...sources.keys()]).values()].map((listed) => {
        return { ...listed, modelId: model.id, material: listed.name, model, source: sources.get(listed.sourceName)! };
      });
    }),
  );

  function materialsOf({ modelId, object, material }: Subject): SceneMaterial[] {
    const all = sceneMaterials.value.filter((candidate) => candidate.modelId === modelId);
    const named = all.filter(({ name }) => name === material);
    const slots = engine.status.models.get(modelId)?.objects.find(({ name }) => name === object)?.materials;
    if (!slots || all.length === 0) return material === undefined && object === undefined ? all : named;
    const entry = all[0].model.objects.find(({ name }) => name === object);
    const byName = new Map(all.map((candidate) => [candidate.name, candidate]));
    const worn = slots.map((slot) => wornMaterial(entry, slot, byName));
    return worn.includes(named[0]) ? named : worn;
  }

  const subject = computed(() => subjects.value.at(-1));
  /** With nothing selected, the editors show the first model and its first material. */
  const model = computed(
    () => doc.project.models.find(({ id }) => id === subject.value?.modelId) ?? doc.project.models.at(0),
  );
  const summary = computed(() => model.value && engine.status.models.get(model.value.id));
  const object = computed(() => summary.value?.objects.find(({ name }) => name === subject.value?.object));
  const objectEntry = computed(() => model.value?.objects.find(({ name }) => name === object.value?.name));
  const light = computed(() => doc.project.lights.find(({ id }) => id === lightId.value));

  const material = computed((): SelectedMaterial | undefined => {
    const shown =
      (subject.value && materialsOf(subject.value)[0]) ??
      sceneMaterials.value.find(({ modelId }) => modelId === model.value?.id);
    return shown && { ...shown, role: objectEntry.value?.role ?? shown.look.role };
  });
  const materials = computed(() => {
    const chosen = [...new Set(subjects.value.flatMap(materialsOf))];
    return chosen.length > 0 || !material.value ? chosen : [material.value];
  });

  /** With `extends`, toggles `next` in the selection. */
  function select(next: Subject | undefined, options: { showIn?: InspectorTab; extends?: boolean } = {}): void {
    lightId.value = undefined;
    isHighlighted.value = Boolean(next);
    // Clicking empty space drops the contour, but leaves the editors on the one thing they showed.
    if (!next) return void (subjects.value = subjects.value.slice(-1));
    const others = subjects.value.filter(
      ({ modelId, object, material }) =>
        modelId !== next.modelId || object !== next.object || material !== next.material,
    );
    subjects.value = !options.extends ? [next] : others.length < subjects.value.length ? others : [...others, next];
    tab.value = options.showIn ?? (tab.value === 'object' || tab.value === 'pose' ? tab.value : 'material');
  }

  function selectLight(id: string | undefined): void {
    select(undefined);
    lightId.value = id;
    tab.value = 'lighting';
  }

  function clear(): void {
    select(undefined);
    subjects.value = [];
  }

  return {
    subjects,
    subject,
    tab,
    isHighlighted,
    sceneMaterials,
    model,
    summary,
    object,
    objectEntry,
    light,
    material,
    materials,
    materialsOf,
    select,
    selectLight,
    clear,
  };
});

export function extendsSelection({ shiftKey, ctrlKey, metaKey }: MouseEvent): boolean {
  return shiftKey || ctrlKey || metaKey;
}
