import { until } from '@vueuse/core';
import { defineStore } from 'pinia';
import { markRaw, shallowRef, watch, watchSyncEffect } from 'vue';
import type { ShaderDefinition, ShaderKind } from '#shared/shader/definition';
import type { Tuning } from '#shared/shader/tuning';
import { assetHost, shaderHangs } from '../host/main-process';
import { Engine } from '../engine/engine';
import { shaderKey } from '../engine/shading/shader-versions';
import type { EngineStatus } from '../engine/status';
import { withSunTurned } from '../video/shot';
import { useDocument } from './document';
import { useNotices } from './notices';
import { useViews } from './views';

/** The engine, kept following the document, and what it reports back. */
export const useEngine = defineStore('engine', () => {
  const [doc, views, notices] = [useDocument(), useViews(), useNotices()];
  const canvas = markRaw(document.createElement('canvas'));
  const engine = markRaw(new Engine(canvas, assetHost, (next) => (status.value = next)));
  const status = shallowRef<EngineStatus>(engine.status);
  /** Set by the graph editor while it shows. */
  const tuning = shallowRef<Tuning>();

  canvas.addEventListener('webglcontextlost', () => {
    notices.status = 'The graphics driver has reset. Your work is safe. If the picture stays away, save and restart';
  });
  canvas.addEventListener('webglcontextrestored', () => (notices.status = 'The picture is back after a driver reset'));

  watch(
    () => doc.project,
    () => (views.preview = undefined),
    { flush: 'sync' },
  );
  // The new project's looks and camera must not be fitted to the models of a video or a contact sheet that it ends.
  watch(
    () => doc.openings,
    () => (views.filmed = undefined),
    { flush: 'sync' },
  );
  watchSyncEffect(() => {
    const project = withSunTurned(views.preview ?? doc.project, views.sunTurn);
    engine.follow(
      views.filmed ?? {
        project,
        view: views.request,
        roles: views.roles,
        probing: views.isProbing,
        tuning: tuning.value,
        isSliced: true,
      },
    );
  });

  function shader(kind: ShaderKind, reference: string): ShaderDefinition | undefined {
    return status.value.shaders.get(shaderKey(kind, reference));
  }

  /** Whatever reads the viewport's scene off the engine waits for this, or it could get a video's or a contact sheet's. */
  async function settledOnViewport(): Promise<void> {
    do {
      await until(() => views.filmed).toBeUndefined();
      await engine.settled();
    } while (views.filmed);
  }

  function retryHungShaders(): void {
    shaderHangs.forgive();
    engine.startAfresh();
  }

  return { canvas, engine, status, tuning, gpu: engine.gpu, shader, settledOnViewport, retryHungShaders };
});
