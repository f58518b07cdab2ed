// A project holds looks by name, and a new export of the model can change names or swap those that repeat.
import { produce } from 'immer';
import { followOwnLooks, type ShadedContents } from '../document/own-looks';
import type { Model, Project } from '../document/project';
import { isSameValue, isTextureValue, type Values, type Vec3 } from '../document/values';
import { hashOf } from '../hash';
import { basename } from '../paths';
import { matchNames, stemOf, unusedTwin, type Marks } from './match-names';

const NAMED_KINDS = ['materials', 'objects'] as const;
export type NamedKind = (typeof NAMED_KINDS)[number];

/** What a model file holds now. */
export interface ModelContents {
  materials: (ShadedContents['materials'][number] & { inputs: Values; embeddedMaps: string[] })[];
  /** A choice of variant must not make one material look like another. */
  objects: { name: string; center: Vec3; defaultMaterials: string[] }[];
}

/** Settings for a material or object that its model no longer has. */
export interface Detached {
  modelId: string;
  kind: NamedKind;
  name: string;
}

export interface Attached {
  project: Project;
  /** Of the settings that have followed their material or object to another name. */
  renames: [from: string, to: string][];
}

const marksByContents = new WeakMap<ModelContents, Record<NamedKind, Marks>>();

/**
 * Moves settings to the names that their materials and objects have now, and notes how to know those next time.
 * Gives the very same project when there is nothing to do.
 */
export function attachLooks(project: Project, models: Map<string, ModelContents>): Attached {
  const renames: Attached['renames'] = [];
  let attached = project;
  for (const [index, model] of project.models.entries()) {
    const contents = model.file && models.get(model.id);
    if (!contents) continue;
    const next = attachModel(model, contents, renames);
    if (next !== model) attached = produce(attached, (draft) => void (draft.models[index] = next));
  }
  return { project: followOwnLooks(attached, models), renames };
}

export function findDetached(project: Project, models: Map<string, ModelContents>): Detached[] {
  return project.models.flatMap((model) => {
    const contents = models.get(model.id);
    if (!contents) return [];
    const wanted = { materials: model.materials.map(sourceOf), objects: model.objects.map(({ name }) => name) };
    return NAMED_KINDS.flatMap((kind) => {
      const present = new Set(contents[kind].map(({ name }) => name));
      return [...new Set(wanted[kind])].flatMap((name) => (present.has(name) ? [] : { modelId: model.id, kind, name }));
    });
  });
}

/** Changes `model` in place. What `to` had goes. Without `to`, the detached settings do. */
export function reattach(model: Model, { kind, name }: Detached, to?: string): void {
  if (kind === 'objects') model.objects = model.objects.filter((object) => object.name !== (to ?? name));
  else
    model.materials = model.materials.filter((entry) =>
      to === undefined ? sourceOf(entry) !== name : entry.name !== to,
    );
  if (to !== undefined) rename(model, kind, new Map([[name, to]]));
}

function attachModel(model: Model, contents: ModelContents, renames: Attached['renames']): Model {
  if (!model.seen && model.materials.length + model.objects.length === 0) return model;
  const now = marksOf(contents);
  let attached = model;
  const seen = { materials: {}, objects: {} };
  for (const kind of NAMED_KINDS) {
    const before: Marks = new Map(Object.entries(model.seen?.[kind] ?? {}));
    const moves = withRoomMade(matchNames(before, now[kind]), namesIn(model, kind), before, now[kind]);
    if (moves.size > 0) attached = produce(attached, (draft) => rename(draft, kind, moves));
    renames.push(...[...moves].filter(([, to]) => now[kind].has(to)));

    const earlier = new Map([...before].filter(([name]) => !moves.has(name)));
    for (const [from, to] of moves) if (before.has(from)) earlier.set(to, before.get(from)!);
    // All materials are noted, to tell a renamed one from one that was always there. Objects can be too many for that.
    const named = namesIn(attached, kind);
    const noted = kind === 'materials' && named.size > 0 ? new Set([...now[kind].keys(), ...named]) : named;
    const marks = [...noted].map((name) => [name, now[kind].get(name) ?? earlier.get(name)]);
    seen[kind] = Object.fromEntries(marks.filter(([, mark]) => mark));
  }
  const isEmpty = NAMED_KINDS.every((kind) => Object.keys(seen[kind]).length === 0);
  const noted = isEmpty ? undefined : seen;
  return isSameValue(noted, attached.seen) ? attached : { ...attached, seen: noted };
}

/** The matches that concern the project. Settings whose name another has taken step aside, to a name that is free. */
function withRoomMade(
  matches: Map<string, string>,
  named: Set<string>,
  before: Marks,
  now: Marks,
): Map<string, string> {
  const moves = new Map([...matches].filter(([from, to]) => from !== to && named.has(from)));
  const taken = new Set([...named, ...now.keys()]);
  for (const [from, to] of matches) {
    if (from === to || !named.has(to) || matches.has(to) || !(before.has(to) || named.has(from))) continue;
    moves.set(to, unusedTwin(to, taken));
    taken.add(moves.get(to)!);
  }
  return moves;
}

function sourceOf({ name, basedOn }: Model['materials'][number]): string {
  return basedOn ?? name;
}

/** The model file's names that the project's settings depend on. */
function namesIn({ materials, objects }: Model, kind: NamedKind): Set<string> {
  if (kind === 'objects') return new Set(objects.map(({ name }) => name));
  const assigned = objects.flatMap((object) => Object.entries(object.assigned).flat());
  return new Set([...materials.flatMap((entry) => [entry.name, sourceOf(entry)]), ...assigned]);
}

function rename(model: Model, kind: NamedKind, moves: Map<string, string>): void {
  const moved = (name: string): string => moves.get(name) ?? name;
  for (const entry of model[kind]) entry.name = moved(entry.name);
  if (kind === 'objects') return;
  for (const entry of model.materials) if (entry.basedOn !== undefined) entry.basedOn = moved(entry.basedOn);
  for (const object of model.objects)
    object.assigned = Object.fromEntries(Object.entries(object.assigned).map((pair) => pair.map(moved)));
}

/** A material is known by what wears it, its own colours and maps, and its place. An object by place and materials. */
function marksOf(contents: ModelContents): Record<NamedKind, Marks> {
  if (marksByContents.has(contents)) return marksByContents.get(contents)!;
  const markOf = (...traits: unknown[]): string =>
    traits.map((trait) => hashOf(JSON.stringify(trait)).slice(0, 8)).join(' ');
  const placeOf = ({ center }: { center: Vec3 }): string => center.map((value) => Math.round(value * 1000)).join();
  const wearings = contents.objects.flatMap((object) =>
    object.defaultMaterials.map((material) => ({ object, material })),
  );
  const wearersOf = Map.groupBy(wearings, ({ material }) => material);

  const materials = contents.materials.map(({ name, inputs, embeddedMaps }): [string, string] => {
    const wearers = (wearersOf.get(name) ?? []).map(({ object }) => object);
    // Only what a file says: the list of inputs itself grows from one Celadon to the next.
    const maps = Object.values(inputs).flatMap((value) =>
      isTextureValue(value) && value.file ? basename(value.file) : [],
    );
    const surface = [inputs.baseColor, inputs.roughness, inputs.metalness, maps.sort(), embeddedMaps.toSorted()];
    return [name, markOf(wearers.map((object) => stemOf(object.name)).sort(), surface, wearers.map(placeOf).sort())];
  });
  const objects = contents.objects.map((object): [string, string] => [
    object.name,
    markOf(placeOf(object), object.defaultMaterials.map(stemOf).sort()),
  ]);
  const marks = { materials: new Map(materials), objects: new Map(objects) };
  marksByContents.set(contents, marks);
  return marks;
}
