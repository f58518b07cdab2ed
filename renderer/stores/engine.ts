import { defineStore } from 'pinia';
import { markRaw, shallowRef, watchSyncEffect } from 'vue';
import type { ShaderDefinition, ShaderKind } from '#shared/shader/definition';
import { assetHost } from '../app/main-process';
import { Engine } from '../engine/engine';
import { shaderKey } from '../engine/shading/shader-versions';
import type { EngineStatus } from '../engine/status';
import { useDocument } from './document';
import { useViews } from './views';

/** The engine, kept following the document, and what it reports back. */
export const useEngine = defineStore('engine', () => {
  const [doc, views] = [useDocument(), useViews()];
  const canvas = markRaw(document.createElement('canvas'));
  const engine = markRaw(new Engine(canvas, assetHost, (next) => (status.value = next)));
  const status = shallowRef<EngineStatus>(engine.status);

  watchSyncEffect(() => engine.follow({ project: doc.project, view: views.request, probing: views.isProbing }));

  function shader(kind: ShaderKind, reference: string): ShaderDefinition | undefined {
    return status.value.shaders.get(shaderKey(kind, reference));
  }

  return { canvas, engine, status, gpu: engine.gpu, shader };
});
