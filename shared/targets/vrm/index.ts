// An avatar's own file with its materials replaced. All else stays as its author wrote it, in the same version of VRM.
import type { GLTF } from '@gltf-transform/core';
import { copyOf, isSameValue } from '../../document/values';
import { IDENTITY } from '../../model/mesh-data';
import { uniqueNames } from '../../model/names';
import { basename } from '../../paths';
import { FileError, listed } from '../../problem';
import type { ImageCodec } from '../mtoon/bake-maps';
import type { MToonScene } from '../mtoon/index';
import { present } from '../present';
import type { Loss } from '../scene';
import { readGlb, writeGlb, type Glb } from './glb';
import { addFittedMaterials, type FittedMaterial } from './materials';
import { dropFromLists, objectsIn, prune, valuesNamed, type Loose } from './references';
import { toVersion0, type UnityMaterial } from './version-0';

type Model = MToonScene['models'][number];

/** One of the file's materials, or none, and a look that some of its primitives now wear. */
interface Wearing {
  former?: number;
  look: string;
  primitives: GLTF.IMeshPrimitive[];
}

const MATERIAL_EXTENSION = /^(KHR|VRMC)_materials_(?!variants)|^KHR_texture_|^EXT_texture_/;

/** `losses` has an entry for every material, and `notes` are whole sentences about the rest. */
export async function writeVrm(
  scene: MToonScene,
  codec: ImageCodec,
  readFile: (path: string) => Promise<Uint8Array>,
): Promise<{ glb: Uint8Array; losses: Loss[]; notes: string[] }> {
  const model = avatarIn(scene.models);
  const glb = readGlb(await readFile(model.file));
  if (!glb || glb.json.buffers?.[0]?.uri !== undefined)
    throw new FileError(model.file, 'it is not one binary file, as a VRM has to be. Export it again as a .vrm');
  const { json } = glb;
  const wearings = wearingsOf(json, model);
  const looks = scene.materials.filter(({ name }) => wearings.some(({ look }) => look === name));
  const fitted = await addFittedMaterials(glb, { ...scene, materials: looks }, codec);
  const hidden = removeHidden(json, model);
  dress(json, wearings, fitted);
  prune(json);
  declareExtensions(json);

  const others = scene.models.filter((other) => other !== model).map(({ label }) => label);
  const outside = json.images?.flatMap(({ uri }) => (uri === undefined || uri.startsWith('data:') ? [] : uri)) ?? [];
  const ofAvatar = present({
    'its place in the scene': !isSameValue(model.transform, IDENTITY),
    [`the moves of ${listed(model.offsets.map(([object]) => object))}`]: model.offsets.length,
    'the looks that differ between objects which share a mesh': sharesMeshesUnlike(json, model),
    'the pose and the weights set in Celadon, since a VRM is stored at rest': model.isPosed,
  });
  return {
    glb: writeGlb(glb),
    losses: [
      ...[...fitted.values()].map(({ loss }) => loss),
      ...(ofAvatar.length > 0 ? [{ subject: model.label, lost: ofAvatar }] : []),
    ],
    notes: present({
      [`Its licence does not allow changes, unless you are its author`]: forbidsChanges(glb),
      [`Hidden objects are left out: ${listed(hidden)}`]: hidden.length,
      [`A VRM holds one avatar, so these are left out: ${listed(others)}`]: others.length,
      [`It still refers to images beside the original: ${listed(outside)}`]: outside.length,
      'Lights, the sky and post effects are left out': true,
    }),
  };
}

function avatarIn(models: Model[]): Model {
  const avatars = models.filter(({ isVrm }) => isVrm);
  const names = (some: Model[]): string => listed(some.map(({ file, label }) => basename(file) || label));
  if (avatars.length > 1) throw new Error(`a VRM holds one avatar. Hide all but one of ${names(avatars)}`);
  if (avatars.length === 1) return avatars[0];
  const cause = 'no VRM avatar, so there is no humanoid or licence to write back. Export a GLB with MToon instead';
  const [{ file }] = models;
  throw models.length === 1 && file ? new FileError(file, `it is ${cause}`) : new Error(`the scene shows ${cause}`);
}

/** A primitive has one material, so where it wears several looks, as on a mesh that two objects share, the first counts. */
function wearingsOf(json: GLTF.IGLTF, { parts, source, file }: Model): Wearing[] {
  const looks = new Map<GLTF.IMeshPrimitive, string>();
  for (const { mesh, material } of parts) {
    const { node, primitive: index } = source.meshes[mesh].source!;
    const primitive = json.meshes?.[json.nodes?.[node]?.mesh ?? -1]?.primitives[index];
    if (!primitive) throw new FileError(file, 'it has changed since it was opened. Export again');
    if (!looks.has(primitive)) looks.set(primitive, material);
  }
  const groups = Map.groupBy(looks.keys(), (primitive) => `${primitive.material} ${looks.get(primitive)}`);
  return [...groups.values()].map((primitives) => ({
    former: primitives[0].material,
    look: looks.get(primitives[0])!,
    primitives,
  }));
}

function sharesMeshesUnlike({ nodes }: GLTF.IGLTF, { parts, source }: Model): boolean {
  const byNode = Map.groupBy(parts, ({ mesh }) => source.meshes[mesh].source!.node);
  const byMesh = Map.groupBy(byNode, ([node]) => nodes![node].mesh);
  const looksOf = ([, worn]: [number, Model['parts']]): string => worn.map(({ material }) => material).join();
  return [...byMesh.values()].some((users) => new Set(users.map(looksOf)).size > 1);
}

/** Their nodes stay, since bones and constraints go by index. Gives the objects' names. */
function removeHidden(json: GLTF.IGLTF, { parts, source }: Model): string[] {
  const shown = new Set(parts.map(({ mesh }) => source.meshes[mesh].source!.node));
  // One that the file itself hides is the author's to show again.
  const gone = source.meshes.filter((mesh) => !mesh.hidden && !shown.has(mesh.source!.node));
  const nodes = new Set(gone.map((mesh) => mesh.source!.node));
  for (const node of nodes) Object.assign(json.nodes![node], { mesh: undefined, skin: undefined, weights: undefined });
  for (const list of ['morphTargetBinds', 'meshAnnotations'])
    dropFromLists(json.extensions?.VRMC_vrm, list, ({ node }) => nodes.has(node as number));
  return [...new Set(gone.map(({ object }) => object))];
}

/** Expressions name materials by index or by name, so each keeps both. A second look on one is added, and bound alike. */
function dress(json: GLTF.IGLTF, wearings: Wearing[], fitted: Map<string, FittedMaterial>): void {
  const materials = (json.materials ??= []);
  const version0 = json.extensions?.VRM as { materialProperties?: Partial<UnityMaterial>[] } | undefined;
  const formerUnity = [...(version0?.materialProperties ?? [])];
  const put = (index: number, material: GLTF.IMaterial, former?: Partial<UnityMaterial>): string[] => {
    materials[index] = material;
    const { unity, lost = [] } = version0 ? toVersion0(material, former) : {};
    if (version0) (version0.materialProperties ??= [])[index] = unity!;
    return lost;
  };

  const replaced = new Set<number>();
  for (const { former, look, primitives } of wearings) {
    const { material, loss, isExact } = fitted.get(look)!;
    const isInPlace = former !== undefined && !replaced.has(former);
    const index = isInPlace ? former : materials.length;
    const named = { name: material.name };
    const name = isInPlace
      ? materials[former].name
      : uniqueNames([...materials, named], (one) => one.name ?? '').get(named);
    const lost = put(index, { ...copyOf(material), name }, isExact ? formerUnity[former ?? -1] : undefined);
    loss.lost = [...new Set([...loss.lost, ...lost])];
    replaced.add(index);
    for (const primitive of primitives) primitive.material = index;
    if (!isInPlace && former !== undefined) bindAlike(json, former, index);
  }
  // That of a hidden object keeps its place, and lets go of its images.
  const worn = new Set(json.nodes?.flatMap(({ mesh = -1 }) => valuesNamed(json.meshes?.[mesh], 'material')));
  for (const [index, { name }] of materials.entries()) if (!worn.has(index)) put(index, { name });
  for (const [index, { name }] of materials.entries())
    if (version0) version0.materialProperties![index] ??= toVersion0({ name }).unity;
}

function bindAlike({ extensions, materials }: GLTF.IGLTF, former: number, added: number): void {
  const keys: [lists: string[], key: string, from: unknown, to: unknown][] = [
    [['materialColorBinds', 'textureTransformBinds'], 'material', former, added],
    [['materialValues'], 'materialName', materials![former].name, materials![added].name],
  ];
  for (const [lists, key, from, to] of keys)
    for (const binds of lists.flatMap((list) => valuesNamed(extensions, list)).filter(Array.isArray))
      binds.push(...binds.filter((bind: Loose) => bind[key] === from).map((bind: Loose) => ({ ...bind, [key]: to })));
}

/** Those of materials and textures are listed anew. */
function declareExtensions(json: GLTF.IGLTF): void {
  const inUse = objectsIn([json.materials, json.textures]).flatMap(({ extensions }) => Object.keys(extensions ?? {}));
  const stays = (name: string): boolean => !MATERIAL_EXTENSION.test(name) || inUse.includes(name);
  const required = json.extensionsRequired?.filter(stays);
  json.extensionsUsed = [...new Set([...(json.extensionsUsed ?? []).filter(stays), ...inUse])];
  json.extensionsRequired = required?.length ? required : undefined;
}

function forbidsChanges({ json }: Glb): boolean {
  const { VRM, VRMC_vrm } = (json.extensions ?? {}) as Record<string, { meta?: Loose } | undefined>;
  if (VRMC_vrm) return (VRMC_vrm.meta?.modification ?? 'prohibited') === 'prohibited';
  return String(VRM?.meta?.licenseName).endsWith('_ND');
}
