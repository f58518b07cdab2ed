import { basename } from 'pathe';
import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import { Bundle } from '#shared/bundle/bundle';
import { applySceneLook } from '#shared/bundle/scene-look';
import type { PresetEntry } from '#shared/document/preset';
import type { Model } from '#shared/document/project';
import { assetHost, request } from '../app/main-process';
import { packBundle, type PackedBundle } from '../bundles/pack-bundle';
import { planGlb, type PlannedGlb } from '../bundles/plan-glb';
import { counted } from '../controls/wording';
import { useDocument } from './document';
import { useEngine } from './engine';
import { useFiles } from './files';
import { useNotices } from './notices';
import { usePresets } from './presets';

/** An export waits here, with its list on show, until the user says to write it. */
export type Outgoing =
  { progress: number; cancel: AbortController } | { packed: PackedBundle } | { planned: PlannedGlb };

export const useBundles = defineStore('bundles', () => {
  const [doc, store, files, notices, presets] = [useDocument(), useEngine(), useFiles(), useNotices(), usePresets()];
  const outgoing = shallowRef<Outgoing>();
  const incoming = shallowRef<Bundle>();

  /** Without presets, packs the whole project's look. */
  async function prepareBundle(chosen?: PresetEntry[]): Promise<void> {
    const cancel = new AbortController();
    const onProgress = (progress: number): void =>
      void (cancel.signal.aborted || (outgoing.value = { progress, cancel }));
    onProgress(0);
    try {
      await store.engine.settled();
      const name = chosen?.length === 1 ? chosen[0].name : files.name;
      const contents = chosen ? { presets: chosen } : { project: doc.project, status: store.engine.status };
      const packed = await packBundle(contents, { name, home: doc.path, signal: cancel.signal, onProgress });
      if (!cancel.signal.aborted) outgoing.value = { packed };
    } catch (error) {
      if (cancel.signal.aborted) return;
      outgoing.value = undefined;
      throw error;
    }
  }

  async function prepareGlb(): Promise<void> {
    await store.engine.settled();
    outgoing.value = { planned: planGlb(doc.project, store.engine.status) };
  }

  function dismiss(): void {
    if (outgoing.value && 'cancel' in outgoing.value) outgoing.value.cancel.abort();
    outgoing.value = undefined;
  }

  async function write(ready: { packed: PackedBundle } | { planned: PlannedGlb }): Promise<void> {
    dismiss();
    const path = await request(
      'export:write',
      'packed' in ready ? { bundle: ready.packed.bytes } : { glb: ready.planned.plan },
    );
    if (path) notices.status = `Exported ${basename(path)}`;
  }

  async function preview(path?: string): Promise<void> {
    const file = path ?? (await request('files:pick', 'bundle'));
    if (file) incoming.value = new Bundle(new Uint8Array(await assetHost.readFile(file)), file);
  }

  async function unpack(into: 'project' | 'user', appliesLook: boolean): Promise<void> {
    const { path, manifest } = incoming.value!;
    incoming.value = undefined;
    const look = await request('bundle:import', { path, into });
    await presets.refresh();
    const has = ({ id }: Model, name: string): boolean => {
      const { materials = [], objects = [] } = store.status.models.get(id) ?? {};
      return [...materials, ...objects].some((named) => named.name === name);
    };
    const referenceOf = (preset: string): string | undefined =>
      presets.entries.find((entry) => entry.path === preset)?.reference;
    if (look && appliesLook) doc.edit((draft) => applySceneLook(draft, look, { has, referenceOf }));
    notices.status = `Imported ${counted(manifest.presets.length, 'preset')} from ${basename(path)}`;
  }

  return { outgoing, incoming, prepareBundle, prepareGlb, dismiss, write, preview, unpack };
});
