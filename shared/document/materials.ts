import type { Look, MaterialAddress, Model, Project } from './project';

export type MaterialEntry = Model['materials'][number];
export type ObjectEntry = Model['objects'][number];

/** A material that objects can wear: one of the model file's, or a duplicate of one. */
export interface ListedMaterial {
  name: string;
  label: string;
  /** The model file's material that supplies its standard inputs. */
  sourceName: string;
}

/** `sourceNames` are the model file's materials. Entries for others are kept, but not listed. */
export function listMaterials(model: Model, sourceNames: string[]): ListedMaterial[] {
  const labelOf = (name: string): string => model.materials.find((entry) => entry.name === name)?.label ?? name;
  const duplicates = model.materials.filter(
    ({ name, basedOn }) => basedOn !== undefined && sourceNames.includes(basedOn) && !sourceNames.includes(name),
  );
  return [
    ...sourceNames.map((name) => ({ name, label: labelOf(name), sourceName: name })),
    ...duplicates.map(({ name, basedOn }) => ({ name, label: labelOf(name), sourceName: basedOn! })),
  ];
}

/** What an object wears where the model file gives it the material `slot`. */
export function wornMaterial(object: ObjectEntry | undefined, slot: string, listed: ListedMaterial[]): ListedMaterial {
  return listed.find(({ name }) => name === object?.assigned[slot]) ?? listed.find(({ name }) => name === slot)!;
}

/** By way of JSON, because `structuredClone` refuses a draft. */
export function copyOfLook<Copied extends Look>(look: Copied): Copied {
  return JSON.parse(JSON.stringify(look));
}

/** A material gets an entry of its own at its first edit. */
export function entryFor(project: Project, { modelId, material: name }: MaterialAddress): MaterialEntry {
  const { materials } = project.models.find(({ id }) => id === modelId)!;
  if (!materials.some((entry) => entry.name === name)) materials.push({ name, ...copyOfLook(project.defaultLook) });
  return materials.find((entry) => entry.name === name)!;
}
