import { defineStore } from 'pinia';
import { computed } from 'vue';
import { applyRig, type RigName } from '#shared/document/lighting-rigs';
import type { ObjectEntry } from '#shared/document/materials';
import {
  isObjectHidden,
  lightSchema,
  MAX_LIGHTS,
  modelSchema,
  objectSchema,
  type Transform,
  unusedId,
  type Light,
  type Model,
  type Shape,
} from '#shared/document/project';
import { isSameValue } from '#shared/document/values';
import { allBookmarks, takeOverLights } from '#shared/model/staging';
import { basename, extname } from '#shared/paths';
import { listed } from '#shared/problem';
import { toLabel } from '#shared/shader/parameters';
import { addInStyle } from '#shared/styles/arrivals';
import { request } from '../host/main-process';
import { offsetOf, turnDirection } from '../engine/camera-moves';
import { placeLamp } from '../engine/lamp-placement';
import { useDocument } from './document';
import { useEngine } from './engine';
import { useNotices } from './notices';
import { usePlayback } from './playback';
import { useSelection } from './selection';
import { useStyles } from './styles';
import { useViewport } from './viewport';

/** Edits to models, lights and bookmarks. */
export const useSceneEdits = defineStore('sceneEdits', () => {
  const [doc, notices, selection, viewport, playback] = [
    useDocument(),
    useNotices(),
    useSelection(),
    useViewport(),
    usePlayback(),
  ];
  const store = useEngine();
  const { engine } = store;
  const bookmarks = computed(() => allBookmarks(doc.project, store.status.models));
  /** Those whose files hold lights. */
  const litModels = computed(() =>
    doc.project.models.filter(({ id }) => store.status.models.get(id)?.staging.lights.length),
  );

  /** A model that does not load is reported and not added. */
  async function add(stem: string, source: { file: string } | { shape: Shape }): Promise<void> {
    const model = modelSchema.parse({ id: unusedId(stem, doc.project.models), ...source });
    if (model.shape && doc.project.models.length > 0) placeBesideScene(model);
    const { openings } = doc;
    await engine.preload.models([model], ([{ summary, problems }]) => {
      if (!summary) return notices.fail(...problems);
      // While it loaded, another project may have opened, or another model have taken its id.
      if (doc.openings !== openings) return;
      const id = unusedId(stem, doc.project.models);
      doc.edit((draft) => addInStyle(draft, { ...model, id }, summary, useStyles().worn?.style));
      selection.select({ modelId: id });
      viewport.frameSubject();
    });
  }

  /** Shapes are two units across. The plane becomes a floor, and the others stand on the right. */
  function placeBesideScene(model: Model): void {
    const { center, radius, min, max } = engine.scene.extent(playback.time);
    const isFloor = model.shape === 'plane';
    model.scale = isFloor ? radius * 2 : radius / 3;
    model.position = isFloor
      ? [center[0], min[1], center[2]]
      : [max[0] + model.scale * 1.6, min[1] + model.scale, center[2]];
  }

  async function addModel(path?: string): Promise<void> {
    const file = path ?? (await request('files:pick', 'model'));
    if (file) await add(basename(file, extname(file)), { file });
  }

  function editModel(id: string, change: (model: Model) => unknown): void {
    doc.edit(({ models }) => models.filter((model) => model.id === id).forEach(change));
  }

  /** An object has an entry only while it differs from what the model file says. */
  function editObjects(modelId: string, names: string[], change: (object: ObjectEntry) => unknown): void {
    editModel(modelId, (model) => {
      const entries = new Map(model.objects.map((object) => [object.name, object]));
      for (const name of names) {
        const entry = entries.get(name) ?? objectSchema.parse({ name });
        change(entry);
        if (isSameValue(entry, objectSchema.parse({ name }))) entries.delete(name);
        else entries.set(name, entry);
      }
      model.objects = [...entries.values()];
    });
  }

  function editObject(modelId: string, name: string, change: (object: ObjectEntry) => unknown): void {
    editObjects(modelId, [name], change);
  }

  function editSelectedObjects(change: (object: ObjectEntry) => unknown): void {
    forSelectedObjects((modelId, names) => editObjects(modelId, names, change));
  }

  function forSelectedObjects(edit: (modelId: string, names: string[]) => void): void {
    const objects = selection.subjects.filter(({ object }) => object !== undefined);
    doc.inOneStep(() => {
      for (const [modelId, own] of Map.groupBy(objects, (subject) => subject.modelId))
        edit(modelId, [...new Set(own.map(({ object }) => object!))]);
    });
  }

  /** An object that is put back as its file has it follows the file again. */
  function toggleObjects(modelId: string, names: string[]): void {
    const objects = store.status.models.get(modelId)?.objects ?? [];
    const hiddenInFile = new Set(objects.flatMap(({ name, hidden }) => (hidden ? name : [])));
    editObjects(modelId, names, (object) => {
      const isHiddenInFile = hiddenInFile.has(object.name);
      const hides = !isObjectHidden(object, isHiddenInFile);
      object.hidden = hides && !isHiddenInFile;
      if (!hides && isHiddenInFile) object.shown = true;
      else delete object.shown;
    });
  }

  /** Of the object that the editor shows, or else of its model. */
  function transformSelection(change: Partial<Transform>): void {
    const { model, object } = selection;
    if (object) editObject(model!.id, object.name, (entry) => Object.assign(entry, change));
    else editModel(model!.id, (draft) => Object.assign(draft, change));
  }

  const selectedModels = (): string[] =>
    selection.subjects
      .filter(({ object, material }) => object === undefined && material === undefined)
      .map(({ modelId }) => modelId);

  function toggleSelectionHidden(): void {
    if (selection.light) return editLight(selection.light.id, { hidden: !selection.light.hidden });
    doc.inOneStep(() => {
      forSelectedObjects(toggleObjects);
      for (const id of selectedModels()) editModel(id, (model) => (model.hidden = !model.hidden));
    });
  }

  function removeSelection(): void {
    if (selection.light) return removeLight(selection.light.id);
    doc.inOneStep(() => {
      editSelectedObjects((object) => (object.removed = true));
      selectedModels().forEach(removeModel);
    });
  }

  function removeModel(id: string): void {
    doc.edit((draft) => (draft.models = draft.models.filter((model) => model.id !== id)));
  }

  function removeLight(id: string): void {
    doc.edit((draft) => (draft.lights = draft.lights.filter((light) => light.id !== id)));
  }

  function addLight(type: Light['type']): void {
    if (doc.project.lights.length >= MAX_LIGHTS) return;
    const { subjects } = selection;
    const selected = subjects.length > 0 ? engine.scene.extent(playback.time, subjects) : undefined;
    const place = placeLamp(type, viewport.camera, engine.scene.extent(playback.time), selected, doc.project.lights);
    const id = unusedId(type, doc.project.lights);
    const light = { id, name: toLabel(id), type, color: '#ffb070', shadows: true, ...place };
    doc.edit(({ lights }) => lights.push(lightSchema.parse(light)));
    selection.selectLight(id);
  }

  function useLightsOf({ id, file = id }: Model): void {
    const { lights } = store.status.models.get(id)!.staging;
    let leftOut: string[] = [];
    doc.edit((draft) => (leftOut = takeOverLights(draft, id, lights).map(({ name }) => name)));
    notices.status = `Took over ${lights.length - leftOut.length} of ${lights.length} lights from ${basename(file)}`;
    const message = `a scene holds ${MAX_LIGHTS} lights besides the main one, so the dimmest are left out: ${listed(leftOut)}`;
    if (leftOut.length > 0) notices.fail({ severity: 'warning', file, message });
    selection.selectLight(undefined);
  }

  function editLight(id: string, change: Partial<Light>): void {
    doc.edit(({ lights }) =>
      lights.filter((light) => light.id === id).forEach((light) => Object.assign(light, change)),
    );
  }

  function addBookmark(): void {
    const taken = bookmarks.value.map(({ name }) => ({ id: name }));
    doc.edit((draft) => draft.bookmarks.push({ name: unusedId('camera', taken), camera: viewport.camera }));
  }

  return {
    addModel,
    addShape: (shape: Shape): Promise<void> => add(shape, { shape }),
    editModel,
    editObject,
    editObjects,
    editSelectedObjects,
    transformSelection,
    toggleObjects,
    toggleSelectionHidden,
    removeSelection,
    removeModel,
    addLight,
    litModels,
    useLightsOf,
    editLight,
    removeLight,
    turnSun: (dx: number, dy: number): void =>
      doc.edit(({ sun }) => (sun.direction = turnDirection(sun.direction, dx, dy))),
    useRig: (name: RigName): void => doc.edit((draft) => applyRig(draft, name, offsetOf(viewport.camera))),
    bookmarks,
    addBookmark,
  };
});
