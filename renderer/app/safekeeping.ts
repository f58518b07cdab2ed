import { watchThrottled } from '@vueuse/core';
import { basename } from 'pathe';
import { watch } from 'vue';
import { useDocument } from '../stores/document';
import { useFiles } from '../stores/files';
import { useGraphLibrary } from '../stores/graph-library';
import { useNotices } from '../stores/notices';
import { listen, request } from './main-process';

const AUTOSAVE_EVERY_MS = 1000;

/** Keeps unsaved work recoverable, and follows changes that other programs make to the project file. */
export function connectSafekeeping(): void {
  const [doc, files, notices] = [useDocument(), useFiles(), useNotices()];

  const autosave = (): unknown =>
    notices.attempt(() => request('project:autosave', doc.isUnsaved ? files.withPose(doc.project) : undefined));
  watchThrottled(() => doc.project, autosave, { throttle: AUTOSAVE_EVERY_MS });
  watch(() => doc.isUnsaved, autosave);

  listen('window:closing', async () => {
    if ((await useGraphLibrary().mayClose()) && (await files.mayDiscard())) await request('window:close');
  });

  async function reload(): Promise<void> {
    const { path } = doc;
    const onDisk = await request('project:read', path);
    notices.failures = notices.failures.filter(({ file }) => file !== path);
    const question = {
      message: `${basename(path)} has changed on disk.`,
      detail: 'You have unsaved edits. Undo brings them back after a reload.',
      buttons: ['Reload', 'Keep Mine'],
    };
    const keepsMine = doc.isUnsaved && (await request('dialog:ask', question)) === 'Keep Mine';
    if (doc.path !== path) return;
    if (!keepsMine) doc.replace(onDisk);
    doc.markSaved(onDisk, path);
    notices.status = keepsMine
      ? `Kept your edits. Saving will replace ${basename(path)}`
      : `Reloaded ${basename(path)}`;
  }
  let reloading: Promise<unknown> = Promise.resolve();
  listen('project:changed', () => (reloading = reloading.then(() => notices.attempt(reload))));
}
