import { produce } from 'immer';
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { entryFor } from '#shared/document/materials';
import type { Project } from '#shared/document/project';
import { isSameValue } from '#shared/document/values';
import { basename } from '#shared/paths';
import type { Problem } from '#shared/problem';
import { applyStyle, dressModel } from '#shared/styles/apply-style';
import { followExport } from '#shared/styles/arrivals';
import type { Kind, UNSTYLED } from '#shared/styles/kinds';
import { lightScene } from '#shared/styles/light-scene';
import type { StyleEntry } from '#shared/styles/style';
import { offsetOf } from '../engine/camera-moves';
import { listen, request } from '../host/main-process';
import { useDocument } from './document';
import { useEngine } from './engine';
import { useNotices } from './notices';
import { useSelection } from './selection';
import { useViewport } from './viewport';
import { useViews } from './views';

/** The styles on disk, and putting them to use. */
export const useStyles = defineStore('styles', () => {
  const [doc, engine, notices, selection] = [useDocument(), useEngine(), useNotices(), useSelection()];
  const [viewport, views] = [useViewport(), useViews()];
  const entries = shallowRef<StyleEntry[]>([]);
  const problems = shallowRef<Problem[]>([]);
  const worn = computed(() => entries.value.find(({ reference }) => reference === doc.project.style?.reference));

  async function refresh(): Promise<void> {
    const listing = await notices.attempt(() => request('style:list'));
    [entries.value, problems.value] = [listing?.entries ?? [], listing?.problems ?? []];
  }
  listen('styles:changed', refresh);
  watch(() => [doc.path, doc.openings], refresh);

  // After looks have followed their materials to new names.
  watch(
    () => [doc.openings, engine.status.models] as const,
    ([opening, now], [earlierOpening, before]) => {
      const style = opening === earlierOpening && worn.value?.style;
      if (!style) return;
      const followed = produce(doc.project, (draft) => {
        for (const [at, { id }] of doc.project.models.entries()) {
          const [earlier, summary] = [before.get(id), now.get(id)];
          if (earlier && summary && earlier !== summary) followExport(draft, draft.models[at], earlier, summary, style);
        }
      });
      doc.amend(followed, false);
    },
    { flush: 'post' },
  );

  /** The open scene as it would be in a style, from where the camera is now. */
  function dressed(entry: StyleEntry): Project {
    return produce(doc.project, (draft) => {
      applyStyle(draft, entry, engine.status.models);
      lightScene(draft, entry.style, offsetOf(viewport.camera));
    });
  }

  function apply(entry: StyleEntry): void {
    views.preview = undefined;
    const next = dressed(entry);
    if (!isSameValue(next, doc.project)) doc.replace(next);
    notices.status = `Applied the style ${entry.style.name}`;
  }

  /** Shows a style in the viewport without editing the document. */
  function preview(entry?: StyleEntry): void {
    selection.isHighlighted &&= !entry;
    views.preview = entry && dressed(entry);
  }

  /** Applies a style from anywhere, and lists it until Celadon closes. */
  async function useFile(given?: string): Promise<void> {
    const path = given ?? (await request('files:pick', 'style'));
    if (!path) return;
    await request('style:add', path);
    await refresh();
    apply(entries.value.find((entry) => entry.path === path)!);
  }

  async function copy({ reference }: StyleEntry): Promise<void> {
    const path = await request('style:copy', { reference });
    await refresh();
    notices.status = `Wrote ${basename(path)} to your styles. Each save shows in the browser`;
  }

  /** Says what the selected materials are, or with nothing leaves that to be judged. They are dressed accordingly. */
  function setKind(kind?: Kind | typeof UNSTYLED): void {
    doc.edit((draft) => {
      for (const address of selection.materials) {
        const entry = entryFor(draft, address);
        if (kind) entry.kind = kind;
        else delete entry.kind;
      }
      if (!worn.value) return;
      for (const [id, own] of Map.groupBy(selection.materials, ({ modelId }) => modelId)) {
        const names = own.map(({ name }) => name);
        dressModel(
          draft,
          draft.models.find((model) => model.id === id)!,
          engine.status.models.get(id)!,
          worn.value.style,
          names,
        );
      }
    });
  }

  return { entries, problems, worn, refresh, dressed, apply, preview, useFile, copy, setKind };
});
