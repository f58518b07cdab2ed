import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { lookOf, type Look, type Model, type Role } from '#shared/document/project';
import type { Subject } from '../engine/engine';
import type { MaterialSummary } from '../engine/status';
import { useDocument } from './document';
import { useEngine } from './engine';

export type InspectorTab = 'material' | 'object' | 'lighting' | 'post';

export interface SelectedMaterial {
  model: Model;
  source: MaterialSummary;
  look: Look;
  /** The selected object's, which may override the material's. */
  role: Role;
}

/** What is selected, by name, so that it survives a reload. */
export const useSelection = defineStore('selection', () => {
  const [doc, engine] = [useDocument(), useEngine()];
  const subject = shallowRef<Subject>();
  const lightId = shallowRef<string>();
  const tab = shallowRef<InspectorTab>('material');
  /** The contour would hide the very edges being tuned, so it goes at the first edit. */
  const isHighlighted = shallowRef(false);
  watch(
    () => doc.project,
    () => (isHighlighted.value = false),
    { flush: 'sync' },
  );

  /** With nothing selected, the editors show the first model and its first material. */
  const model = computed(
    () => doc.project.models.find(({ id }) => id === subject.value?.modelId) ?? doc.project.models.at(0),
  );
  const summary = computed(() => model.value && engine.status.models.get(model.value.id));
  const object = computed(() => summary.value?.objects.find(({ name }) => name === subject.value?.object));
  const light = computed(() => doc.project.lights.find(({ id }) => id === lightId.value));

  const material = computed((): SelectedMaterial | undefined => {
    const name = subject.value?.material ?? object.value?.materials[0];
    const source = summary.value?.materials.find((candidate) => candidate.name === name) ?? summary.value?.materials[0];
    if (!model.value || !source) return undefined;
    const look = lookOf(doc.project, model.value, source.name);
    const override = model.value.objects.find((entry) => entry.name === object.value?.name)?.role;
    return { model: model.value, source, look, role: override ?? look.role };
  });

  function select(
    next: Subject | undefined,
    showIn: InspectorTab = tab.value === 'object' ? 'object' : 'material',
  ): void {
    // Clicking empty space drops the contour, but leaves the editors on what they showed.
    subject.value = next ?? subject.value;
    isHighlighted.value = Boolean(next);
    lightId.value = undefined;
    if (next) tab.value = showIn;
  }

  function selectLight(id: string | undefined): void {
    select(undefined);
    lightId.value = id;
    tab.value = 'lighting';
  }

  function clear(): void {
    select(undefined);
    subject.value = undefined;
  }

  return { subject, tab, isHighlighted, model, summary, object, light, material, select, selectLight, clear };
});
