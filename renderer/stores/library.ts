import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import { allLooks } from '#shared/document/project';
import { isBuiltInShader } from '#shared/file-types';
import type { ShaderSummary } from '#shared/ipc';
import { basename } from '#shared/paths';
import { VALUE_VIEW } from '#shared/render-job';
import { SHADER_KINDS, type ShaderKind } from '#shared/shader/definition';
import { toLabel } from '#shared/shader/parameters';
import { request } from '../host/main-process';
import { useDocument } from './document';
import { useEngine } from './engine';

/** The shaders on offer: the built-in ones, and the user's files that the project uses. */
export const useLibrary = defineStore('library', () => {
  const [doc, engine] = [useDocument(), useEngine()];
  const builtIn = shallowRef<ShaderSummary[]>([]);
  void Promise.all(SHADER_KINDS.map((kind) => request('shader:list', kind))).then(
    (lists) => (builtIn.value = lists.flat()),
  );

  function offer(kind: ShaderKind, used: string[]): ShaderSummary[] {
    const files = [...new Set(used.filter((reference) => !isBuiltInShader(reference)))].map((reference) => {
      const shader = engine.shader(kind, reference);
      const label = (kind === 'view' && shader?.label) || basename(reference);
      const { description = '', isFinish = false, order } = shader ?? {};
      return { reference, kind, label, description, isFinish, order, shortcut: shader?.view.shortcut };
    });
    const own = builtIn.value.filter((shader) => shader.kind === kind);
    return [...own.toSorted((a, b) => (a.shortcut ?? '').localeCompare(b.shortcut ?? '')), ...files];
  }

  return {
    materials: computed(() =>
      offer(
        'material',
        allLooks(doc.project).map(({ shader }) => shader),
      ),
    ),
    effects: computed(() =>
      offer(
        'post',
        doc.project.post.map(({ shader }) => shader),
      ),
    ),
    views: computed(() => offer('view', doc.project.views)),
    valueViews: computed(() =>
      engine.status.publishedValues.map((name) => ({ reference: VALUE_VIEW + name, label: toLabel(name) })),
    ),
  };
});
