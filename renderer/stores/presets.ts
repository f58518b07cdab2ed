import { produce } from 'immer';
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { keepOutline, outlineOf } from '#shared/document/keep-outline';
import { entryFor } from '#shared/document/materials';
import { applyPreset, followPreset, presetOf, type Preset, type PresetEntry } from '#shared/document/preset';
import { allLooks, unusedId, type Look, type MaterialAddress, type Project } from '#shared/document/project';
import { copyOf } from '#shared/document/values';
import type { Problem } from '#shared/problem';
import { parametersOn, valuesFromModel } from '#shared/shader/model-defaults';
import { listen, request } from '../host/main-process';
import { counted } from '#shared/wording';
import { useDocument } from './document';
import { useEngine } from './engine';
import { useFiles } from './files';
import { useNotices } from './notices';
import { useSelection } from './selection';
import { useViews } from './views';

/** The presets on disk, and putting them to use. */
export const usePresets = defineStore('presets', () => {
  const [doc, engine, notices, selection, views] = [
    useDocument(),
    useEngine(),
    useNotices(),
    useSelection(),
    useViews(),
  ];
  const entries = shallowRef<PresetEntry[]>([]);
  const problems = shallowRef<Problem[]>([]);
  const withSurface = shallowRef(false);
  const isNaming = shallowRef(false);

  async function refresh(): Promise<void> {
    const listing = await notices.attempt(() => request('preset:list'));
    [entries.value, problems.value] = [listing?.entries ?? [], listing?.problems ?? []];
  }
  listen('presets:changed', refresh);
  watch(() => [doc.path, doc.openings], refresh);

  /** The demo and an untitled project have no folder of their own. */
  const places = computed((): { value: 'user' | 'project'; label: string }[] => [
    { value: 'user', label: 'My presets, for every project' },
    ...(doc.path && doc.path !== useFiles().demoPath
      ? [{ value: 'project' as const, label: "This project's folder" }]
      : []),
  ]);

  const find = (reference?: string): PresetEntry | undefined =>
    entries.value.find((entry) => entry.reference === reference);
  /** A look remembers its preset through a change of shader, but no longer wears it. */
  function wornBy(look?: Look): PresetEntry | undefined {
    const entry = find(look?.preset);
    return entry?.preset.shader === look?.shader ? entry : undefined;
  }

  function put(project: Project, { preset, reference, outline }: PresetEntry, targets: MaterialAddress[]): void {
    const byModel = Map.groupBy(selection.sceneMaterials, ({ modelId }) => modelId);
    for (const target of targets) {
      const look = entryFor(project, target);
      const [before, shader] = [copyOf(look), engine.shader('material', look.shader)];
      const source = byModel.get(target.modelId)?.find(({ name }) => name === target.material)?.source;
      applyPreset(look, project.globals, preset, {
        reference,
        previous: find(look.preset)?.preset,
        withSurface: withSurface.value,
      });
      keepOutline(look, outline, before, shader && outlineOf(shader, source?.ownShading?.properties));
    }
  }

  function apply(entry: PresetEntry, targets: MaterialAddress[] = selection.materials): void {
    views.preview = undefined;
    doc.edit((draft) => put(draft, entry, targets));
    notices.status = `Applied ${entry.name} to ${targets.length === 1 ? (selection.materialsOf(targets[0])[0]?.label ?? '') : `${targets.length} materials`}`;
  }

  /** Shows a preset on the selection without editing the document. */
  function preview(entry?: PresetEntry): void {
    selection.isHighlighted &&= !entry;
    views.preview = entry && produce(doc.project, (draft) => put(draft, entry, selection.materials));
  }

  function fromSelection(description?: string): Preset {
    const { look, source } = selection.material!;
    const shader = engine.shader('material', look.shader);
    if (!shader) throw new Error('the shader has not loaded, so its values are not known');
    return presetOf(look, parametersOn(shader, source.ownShading?.properties), doc.project.globals, description);
  }

  /** Links the shown material to the preset that was just made from it. `more` joins that undo step. */
  async function adopt(reference: string, more?: (draft: Project) => void): Promise<void> {
    const shown = selection.material!;
    await refresh();
    const { values, backgroundValues } = find(reference)!.preset;
    // What its model gives the material goes on following new exports.
    const shader = engine.shader('material', shown.look.shader);
    const { properties } = shown.source.ownShading ?? {};
    const given = shader && properties ? valuesFromModel(shader, properties) : {};
    const pinned = Object.entries(values).filter(([name]) => !Object.hasOwn(given, name));
    doc.edit((draft) => {
      const look = entryFor(draft, shown);
      Object.assign(look, {
        preset: reference,
        values: { ...look.values, ...Object.fromEntries(pinned) },
        backgroundValues: { ...look.backgroundValues, ...backgroundValues },
      });
      more?.(draft);
    });
    notices.status = `Saved the preset ${find(reference)!.name}`;
  }

  async function create(source: 'project' | 'user', name: string): Promise<void> {
    await request('preset:create', { source, name, preset: fromSelection() });
    await adopt(`${source}:${name}`);
  }

  async function update({ reference, name, preset: before }: PresetEntry): Promise<void> {
    const others = selection.sceneMaterials.filter(
      ({ look }) => look.preset === reference && look !== selection.material!.look,
    );
    const buttons = others.length > 0 ? ['Update Them Too', 'Only the Preset', 'Cancel'] : ['Update', 'Cancel'];
    const detail =
      others.length > 0
        ? `${counted(others.length, 'other material')} came from it. Values that you changed there stay.`
        : 'Its file is replaced.';
    const answer = await request('dialog:ask', {
      message: `Update ${name} from ${selection.material!.label}?`,
      detail,
      buttons,
    });
    if (answer === 'Cancel') return;

    const after = fromSelection(before.description);
    await request('preset:update', { reference, preset: after });
    const followers = answer === buttons[0] ? others : [];
    await adopt(reference, (draft) =>
      followers.forEach((other) => followPreset(entryFor(draft, other), before, after)),
    );
  }

  async function duplicate({ source, name, preset }: PresetEntry): Promise<void> {
    const copy = unusedId(
      `${name} copy`,
      entries.value.map((entry) => ({ id: entry.name })),
    );
    await request('preset:create', { source: source === 'project' ? source : 'user', name: copy, preset });
    await refresh();
  }

  async function rename({ reference, source }: PresetEntry, name: string): Promise<void> {
    await request('preset:rename', { reference, name });
    await refresh();
    doc.edit((draft) =>
      allLooks(draft).forEach((look) => look.preset === reference && (look.preset = `${source}:${name}`)),
    );
  }

  async function remove({ reference, name }: PresetEntry): Promise<void> {
    const question = {
      message: `Delete the preset ${name}?`,
      detail: 'Its file is deleted. Materials made from it keep their look.',
      buttons: ['Delete', 'Cancel'],
    };
    if ((await request('dialog:ask', question)) !== 'Delete') return;
    await request('preset:delete', reference);
    await refresh();
  }

  return {
    places,
    entries,
    problems,
    withSurface,
    isNaming,
    refresh,
    find,
    wornBy,
    apply,
    preview,
    create,
    update,
    duplicate,
    rename,
    remove,
  };
});
