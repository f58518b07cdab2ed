import '@fontsource-variable/inter';
import { useEventListener } from '@vueuse/core';
import { createPinia } from 'pinia';
import { createApp, watchEffect } from 'vue';
import { messageOf } from '#shared/problem';
import StudioWindow from '../panels/StudioWindow.vue';
import { useDocument } from '../stores/document';
import { useEngine } from '../stores/engine';
import { useExports } from '../stores/exports';
import { useFiles } from '../stores/files';
import { useGraphFile } from '../graph/stores/graph-file';
import { useRehearsal } from '../stores/rehearsal';
import { useGesture } from '../stores/undo';
import { connectHotReload } from './hot-reload';
import { loadLayout } from '../host/layout';
import { listen, request, shaderHangs } from '../host/main-process';
import { connectMenu } from './menu';
import { connectSafekeeping } from './safekeeping';
import './theme.css';

async function start(): Promise<void> {
  const app = createApp(StudioWindow).use(createPinia());
  // First, because it is what fails on a machine without WebGL.
  useEngine();
  await loadLayout();
  app.mount('#app');
  connectMenu();
  connectHotReload();
  connectSafekeeping();
  useRehearsal();

  const [doc, files, gesture] = [useDocument(), useFiles(), useGesture()];
  useEventListener('pointerdown', gesture.begin, { capture: true });
  useEventListener(['pointerup', 'pointercancel'], gesture.end, { capture: true });
  useEventListener('blur', gesture.end);
  watchEffect(() => {
    const unsaved = doc.isUnsaved || useGraphFile().isUnsaved;
    void request('window:state', { name: files.name, unsaved, isExporting: useExports().isWriting });
  });
  listen('file:open', (path) => files.open(path));

  const [{ open, demo }] = await Promise.all([request('window:ready'), shaderHangs.recall()]);
  files.demoPath = demo;
  await files.open(open);
  await files.recover();
}

start().catch((error: unknown) => {
  document.body.replaceChildren(
    Object.assign(document.createElement('p'), { className: 'empty', textContent: messageOf(error) }),
  );
});
