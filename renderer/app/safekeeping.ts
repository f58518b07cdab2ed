import { until, watchThrottled } from '@vueuse/core';
import { watch, watchSyncEffect } from 'vue';
import { referencedPaths } from '#shared/document/project-paths';
import { useAttachments } from '../stores/attachments';
import { useDocument } from '../stores/document';
import { useExports } from '../stores/exports';
import { useFiles } from '../stores/files';
import { useGraphFile } from '../graph/stores/graph-file';
import { useGraphLibrary } from '../graph/stores/graph-library';
import { useNotices } from '../stores/notices';
import { useSaving } from '../stores/saving';
import { holdFiles, listen, request } from '../host/main-process';

const AUTOSAVE_EVERY_MS = 1000;

/** Keeps the project's files readable and unsaved work recoverable, and follows what other programs do to them. */
export function connectSafekeeping(): void {
  const [doc, files, saving, notices] = [useDocument(), useFiles(), useSaving(), useNotices()];
  const graph = useGraphFile();
  useAttachments();
  watchSyncEffect(() => holdFiles('project', referencedPaths(doc.project)));

  const autosave = (): unknown => notices.attempt(() => saving.autosave(graph.unwritten));
  watchThrottled([() => doc.project, () => graph.unwritten], autosave, { throttle: AUTOSAVE_EVERY_MS });
  watch([() => doc.isUnsaved, () => saving.basedOn], autosave);

  watch(
    () => saving.moves,
    (moves) => moves.has(graph.path) && notices.attempt(() => graph.moveTo(moves.get(graph.path)!)),
  );
  watch(
    () => saving.recoveredGraph,
    (edits) => edits && notices.attempt(() => useGraphLibrary().recover(edits)),
  );

  listen('project:changed', () => notices.attempt(saving.reload));
  listen('window:closing', async () => {
    // Otherwise the game would get half of its files.
    await until(() => useExports().isWriting).toBe(false);
    if ((await useGraphLibrary().mayClose()) && (await files.mayDiscard())) await request('window:close');
  });
}
