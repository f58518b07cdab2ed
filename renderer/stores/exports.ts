import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { Stranger } from '#shared/bundle/requests';
import type { PresetEntry } from '#shared/document/preset';
import { basename } from '#shared/paths';
import type { SceneFormat } from '#shared/targets/formats';
import type { Loss } from '#shared/targets/scene';
import { request } from '../host/main-process';
import { packBundle, type PackedBundle } from '../bundles/pack-bundle';
import { SceneExport } from '../bundles/scene-export';
import { useDocument } from './document';
import { useEngine } from './engine';
import { useFiles } from './files';
import { useLiveLink, type Link } from './live-link';
import { useNotices } from './notices';
import { usePlayback } from './playback';
import { useViewport } from './viewport';
import { useViews } from './views';

/** An export waits here, with its list on show, until the user says to write it. */
export interface Outgoing {
  format: 'bundle' | SceneFormat;
  /** From 0 to 1. */
  progress?: number;
  ready?: Ready;
}

interface Ready extends Pick<PackedBundle, 'files' | 'notes'> {
  strangers: Stranger[];
  losses?: Loss[];
  /** Of a scene. A bundle's is asked for last. */
  destination?: string;
  /** Our files that were edited in the game. */
  edited?: string[];
  /** Those of an earlier export that this one no longer has. */
  removed?: string[];
  /** It is that of the live link, which has a question. */
  isLinked?: boolean;
}

export interface Answers {
  /** The strangers that the user has ticked. */
  agreed?: string[];
  /** The edited files that they give up. */
  replace?: string[];
  keepInStep?: boolean;
}

/** What follows the user's answer. */
interface Pending {
  write(answers: Required<Answers>): Promise<string | undefined>;
  drop(): void;
}

export const useExports = defineStore('exports', () => {
  const [doc, { engine }, files, notices] = [useDocument(), useEngine(), useFiles(), useNotices()];
  const [viewport, playback, liveLink] = [useViewport(), usePlayback(), useLiveLink()];
  const outgoing = shallowRef<Outgoing>();
  const writes = shallowRef(0);
  let cancel = new AbortController();
  let pending: Pending | undefined;

  async function prepare(
    format: Outgoing['format'],
    next: Pending,
    make: (signal: AbortSignal) => Promise<Ready>,
  ): Promise<void> {
    dismiss();
    const { signal } = (cancel = new AbortController());
    [outgoing.value, pending] = [{ format }, next];
    try {
      await engine.settled();
      const ready = await make(signal);
      if (!signal.aborted) outgoing.value = { format, ready };
    } catch (error) {
      if (signal.aborted) return;
      dismiss();
      throw error;
    }
  }

  /** Without presets, packs the whole project's look. */
  function prepareBundle(presets?: PresetEntry[]): Promise<void> {
    const next: Pending = {
      write: ({ agreed }) => request('export:write', agreed),
      drop: () => void request('export:drop'),
    };
    return prepare('bundle', next, async (signal) => {
      const {
        files: packed,
        notes,
        ...contents
      } = await packBundle(presets ? { presets } : { project: doc.project, status: engine.status }, {
        name: presets?.length === 1 ? presets[0].name : files.name,
        signal,
        onProgress: (progress) => signal.aborted || (outgoing.value = { format: 'bundle', progress }),
      });
      signal.throwIfAborted();
      return { files: packed, notes, strangers: await request('export:prepare', contents) };
    });
  }

  /** Asks where to, and then lists what would go there. */
  async function prepareScene(format: SceneFormat): Promise<void> {
    const sceneExport = await SceneExport.open(format);
    if (!sceneExport) return;
    // The same name as on the command line, so that either updates the other's files.
    const name = basename(doc.path).replace(/\.[^.]*$/, '') || files.name;
    const viewpoint = { name, camera: viewport.camera, time: playback.isRunning ? doc.project.time : playback.time };
    await offer({ sceneExport, viewpoint, destination: '', agreed: [], kept: [] }, false);
  }

  /** Shows the live link's question. Cancelling leaves the link as it was. */
  async function review(): Promise<void> {
    const link = await liveLink.suspend();
    if (link) await offer(link, true);
  }

  function offer(link: Link, isLinked: boolean): Promise<void> {
    const { sceneExport, viewpoint } = link;
    let { destination } = link;
    const drop = (): void => (isLinked ? liveLink.start(link) : sceneExport.close());
    async function write({ agreed: ticked, replace, keepInStep }: Required<Answers>): Promise<string> {
      const agreed = [...link.agreed, ...ticked];
      const { contested: kept } = await sceneExport.write(agreed, replace).catch((error: unknown) => {
        drop();
        throw error;
      });
      if (keepInStep) liveLink.start({ ...link, destination, agreed, kept });
      else sceneExport.close();
      return destination;
    }

    return prepare(sceneExport.format, { write, drop }, async () => {
      useViews().preview = undefined;
      const plan = await sceneExport.prepare((await liveLink.gather(sceneExport, viewpoint))!);
      ({ destination } = plan);
      return {
        ...{ destination, isLinked, files: plan.files, losses: plan.losses, notes: plan.notes },
        strangers: plan.strangers.filter(({ file }) => !link.agreed.includes(file)),
        edited: [...plan.changes.contested, ...plan.changes.kept],
        removed: plan.changes.removed,
      };
    });
  }

  function dismiss(): void {
    cancel.abort();
    pending?.drop();
    [outgoing.value, pending] = [undefined, undefined];
  }

  async function write({ agreed = [], replace = [], keepInStep = false }: Answers = {}): Promise<void> {
    const answered = pending!;
    [outgoing.value, pending] = [undefined, undefined];
    writes.value++;
    notices.activity = 'Exporting…';
    try {
      const path = await answered.write({ agreed, replace, keepInStep });
      if (path) notices.status = `Exported ${basename(path)}`;
    } finally {
      if (--writes.value === 0) notices.activity = undefined;
    }
  }

  // An export belongs to the project that it was begun for.
  watch(
    () => doc.openings,
    () => {
      dismiss();
      liveLink.stop();
    },
    { flush: 'sync' },
  );

  return { outgoing, isWriting: computed(() => writes.value > 0), prepareBundle, prepareScene, review, dismiss, write };
});
