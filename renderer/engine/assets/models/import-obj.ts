import { Group, Material, Mesh } from 'three';
import { extensionOf } from '#shared/file-types';
import { parseMtl, type MtlMaterial } from '#shared/obj/mtl';
import { readObj, UNASSIGNED, type ObjFile } from '#shared/obj/read-obj';
import type { Name } from '#shared/obj/statements';
import { basename } from '#shared/paths';
import { toProblem } from '#shared/problem';
import { isGarbled, OLD_CODE_PAGE } from '#shared/text';
import { Differences, quoted } from './differences';
import type { ImportContext } from './import-context';
import type { Imported } from './imported';
import { meshesOf } from './obj-geometry';
import { sourceOf } from './obj-materials';
import { fromPhong } from './phong-material';
import type { SourceMaterial } from './source-material';

/** With the words that Blender has had for it. */
const NO_MATERIAL = ['', UNASSIGNED.key, '(null)', 'None'];

export function importObj(context: ImportContext): Imported {
  const file = readObj(new Uint8Array(context.bytes), context.isFormer);
  const meshes = meshesOf(file);
  if (meshes.length === 0 && file.positions.length > 0)
    throw new Error('the file holds no triangles, only points, lines or curves. Export it as a polygon mesh');
  reportShapes(file, context);

  const libraries = file.libraries.map((name) => readLibrary(name, context));
  const written = libraries.flatMap((materials) => materials ?? []);
  const worn = new Map(meshes.flatMap(({ materials }) => materials.map((name) => [name.key, name])));
  const sources = sourcesOf([...worn.values()], written, libraries.length > 0 && libraries.every(Boolean), context);
  // A scan's vertex colours are a coarse copy of its texture, and would darken it.
  for (const { maps, values, formerValues } of sources.values())
    if (file.colors.length > 0 && maps.albedoMap) [values.vertexTint, formerValues!.vertexTint] = [false, true];
  const standIns = new Map([...worn.keys()].map((key) => [key, Object.assign(new Material(), { name: key })]));

  const root = new Group();
  for (const { name, geometry, materials } of meshes) {
    const slots = materials.map(({ key }) => standIns.get(key)!);
    root.add(Object.assign(new Mesh(geometry, slots), { name }));
  }
  const images = written.flatMap(({ maps }) => [...maps.values()].flatMap((map) => context.localFile(map.file) ?? []));
  return {
    root,
    clips: [],
    images: [...new Set(images)].map((source) => ({ name: basename(source), source })),
    describe: ({ name }) => sources.get(name)!,
  };
}

function reportShapes({ objects, warnings }: ObjFile, context: ImportContext): void {
  const names = objects.filter(({ hasOtherShapes }) => hasOtherShapes).map(({ name }) => name || 'Object');
  if (names.length > 0) context.report('warning', `the lines, points or curves of ${quoted(names)} are not drawn`);
  for (const warning of warnings) context.report('warning', warning);
}

/** Nothing for one that has a problem of its own. */
function readLibrary(name: string, context: ImportContext): MtlMaterial[] | undefined {
  const [path, bytes] = [context.localFile(name), context.companions.get(name)];
  try {
    if (bytes) return parseMtl(new Uint8Array(bytes));
    if (!path && isGarbled(name))
      throw new Error(`the name of the material file "${name}" ${OLD_CODE_PAGE}. Save the OBJ file as UTF-8`);
    if (extensionOf(path ?? '') !== 'mtl')
      context.report('warning', `"${name}" is not a local MTL file, and is not read`);
  } catch (error) {
    context.problems.push(toProblem(error, path ?? context.path));
  }
}

/** By key. */
function sourcesOf(
  worn: Name[],
  written: MtlMaterial[],
  mustBeWritten: boolean,
  context: ImportContext,
): Map<string, SourceMaterial> {
  const byKey = new Map(written.map((material) => [material.name.key, material]));
  const differences = new Differences();
  const hasOldNames = [...worn, ...written.map(({ name }) => name)].some(({ text }) => isGarbled(text));
  const sources = worn.map(({ key, text }): [string, SourceMaterial] => {
    const noteLoss = (loss: string): void => differences.note('material', text, loss);
    const material = text ? byKey.get(key) : undefined;
    if (material) return [key, sourceOf(material, context, noteLoss)];
    if (mustBeWritten && !NO_MATERIAL.includes(key)) {
      const hint = hasOldNames && /[^ -~]/.test(text) ? `. One of the files ${OLD_CODE_PAGE}` : '';
      noteLoss(`not in the MTL file, so drawn white${hint}`);
    }
    return [key, fromPhong(text || 'Default', { opacity: 1 }, {})];
  });
  for (const message of differences.messages) context.report('warning', message);
  return new Map(sources);
}
