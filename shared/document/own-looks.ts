// The import rule for materials that name a shading model of their own, such as MToon.
import type { MaterialEntry } from './materials';
import { lookSchema, type Model, type Project } from './project';
import { isSameValue } from './values';

/** Each is also the name of the built-in shader that draws it. */
export type ShadingModel = 'mtoon' | 'unlit';

/** For the ordinary materials of an avatar whose others are MToon. */
const BESIDE_MTOON = 'standard';

export interface ShadedContents {
  materials: { name: string; ownShading?: { name: ShadingModel } }[];
}

/** A model that is new to a project, with the looks that its file asks for. */
export function withOwnLooks(model: Model, contents: ShadedContents): Model {
  return model.file ? followFile({ ...model, ownLooks: true }, contents) : model;
}

/**
 * After a new export, gives each material the shader that it asks for now, unless the user has chosen another, and
 * forgets the untouched looks of those that have gone. Gives the very same project when there is nothing to do.
 */
export function followOwnLooks(project: Project, loaded: Map<string, ShadedContents>): Project {
  const models = project.models.map((model) =>
    model.ownLooks && loaded.has(model.id) ? followFile(model, loaded.get(model.id)!) : model,
  );
  return models.every((model, at) => model === project.models[at]) ? project : { ...project, models };
}

function followFile(model: Model, { materials }: ShadedContents): Model {
  const isAvatar = materials.some(({ ownShading }) => ownShading?.name === 'mtoon');
  const asked = new Map<string, string>();
  for (const { name, ownShading } of materials)
    if (ownShading || isAvatar) asked.set(name, ownShading?.name ?? BESIDE_MTOON);
  const askedBefore = new Map(Object.entries(model.askedShaders ?? {}));
  const entryOf = (name: string, shader: string): MaterialEntry => ({ name, ...lookSchema.parse({ shader }) });

  const kept = model.materials.flatMap((entry) => {
    const { name, shader } = entry;
    if (shader !== askedBefore.get(name)) return entry;
    if (asked.has(name)) return { ...entry, shader: asked.get(name)! };
    return isSameValue(entry, entryOf(name, shader)) ? [] : entry;
  });
  const dressed = new Set(kept.map(({ name }) => name));
  const added = [...asked].flatMap(([name, shader]) => (dressed.has(name) ? [] : entryOf(name, shader)));
  const followed = {
    materials: [...kept, ...added],
    askedShaders: asked.size > 0 ? Object.fromEntries(asked) : undefined,
  };
  return isSameValue(followed, { materials: model.materials, askedShaders: model.askedShaders })
    ? model
    : { ...model, ...followed };
}
