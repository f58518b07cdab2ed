import type { GLTF } from '@gltf-transform/core';
import { GlbWriter } from '../gltf/writer';
import type { ImageCodec } from '../mtoon/bake-maps';
import { dressesOf, MATERIAL_EXTENSIONS, type Dress } from '../mtoon/dress';
import type { MToonScene } from '../mtoon/index';
import { mixAlbedos } from '../mtoon/mix-albedos';
import { addView, readGlb, type Glb } from './glb';
import { referencesIn } from './references';

export interface FittedMaterial extends Pick<Dress, 'loss' | 'isExact'> {
  material: GLTF.IMaterial;
}

/** Fits each look as a GLB export does, and adds their textures to the avatar's. Gives the materials by name. */
export async function addFittedMaterials(
  avatar: Glb,
  scene: MToonScene,
  codec: ImageCodec,
): Promise<Map<string, FittedMaterial>> {
  const writer = new GlbWriter();
  // The avatar's meshes stay as they are, so vertex colours cannot move into a texture.
  const dresses = await dressesOf(writer, scene, codec, false);
  await mixAlbedos(writer.document, codec);
  const made = readGlb(await writer.write(MATERIAL_EXTENSIONS))!;

  const { json } = avatar;
  const { materials = [], textures = [], samplers = [], images: added = [], bufferViews = [] } = made.json;
  const shift = (items: unknown, key: string, by = 0): void => {
    for (const [owner] of referencesIn(items, key)) owner[key] = (owner[key] as number) + by;
  };
  shift(materials, 'index', json.textures?.length);
  shift(textures, 'source', json.images?.length);
  shift(textures, 'sampler', json.samplers?.length);
  for (const image of added) image.bufferView = addView(avatar, made.views.get(bufferViews[image.bufferView!])!);
  json.textures = [...(json.textures ?? []), ...textures];
  json.images = [...(json.images ?? []), ...added];
  json.samplers = [...(json.samplers ?? []), ...samplers];
  return new Map(
    [...dresses].map(([name, { loss, isExact }], at) => [name, { material: materials[at], loss, isExact }]),
  );
}
