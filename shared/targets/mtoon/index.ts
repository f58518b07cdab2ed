// A scene's models as one GLB, with each look fitted to MToon.
import { TextureInfo, type mat4 } from '@gltf-transform/core';
import { extensionOf } from '../../file-types';
import type { GatheredModel, ModelSource } from '../gathered';
import { addClip } from '../gltf/add-clip';
import { addModel } from '../gltf/add-model';
import { geometryOf } from '../gltf/geometry';
import { GlbWriter } from '../gltf/writer';
import { present } from '../present';
import type { ExportedScene, Loss } from '../scene';
import type { ImageCodec } from './bake-maps';
import { dressesOf, MATERIAL_EXTENSIONS } from './dress';
import { mixAlbedos } from './mix-albedos';

export interface MToonScene extends Pick<ExportedScene, 'materials' | 'images' | 'sky'> {
  models: (Omit<GatheredModel, 'source'> & { source: ModelSource })[];
}

/** `losses` has an entry for every material, and `notes` are whole sentences about the rest. */
export async function writeMToonGlb(
  scene: MToonScene,
  codec: ImageCodec,
): Promise<{ glb: Uint8Array; losses: Loss[]; notes: string[] }> {
  const writer = new GlbWriter();
  const { document } = writer;
  const dresses = await dressesOf(writer, scene, codec, true);

  // A loader turns a VRM 0 avatar round by its marker, which is gone. The whole scene turns, and so keeps its layout.
  const isTurned = scene.models.some(({ facesBackwards, transform }) => facesBackwards && transform[10] > 0);
  for (const model of scene.models) {
    const { root, copies } = addModel(writer, model.source, model, {
      readsScale: () => false,
      primitiveOf(mesh, name) {
        const { material, uvSets, keepsColors, palette } = dresses.get(name)!;
        const geometry = geometryOf(mesh, uvSets);
        if (!keepsColors) delete geometry.attributes.COLOR_0;
        return writer.primitiveOf(palette?.bake(geometry) ?? geometry, material);
      },
    });
    const transform = model.transform.map((value, at) => (isTurned && at % 2 === 0 ? -value : value));
    writer.scene.addChild(root.setName(model.label).setMatrix(transform as mat4));
    for (const clip of model.source.clips) addClip(writer, clip, copies);
  }

  for (const { material, palette } of dresses.values()) {
    if (!palette) continue;
    const texture = document.createTexture(`${material.getName()} colours`).setMimeType('image/png');
    material.setBaseColorTexture(texture.setImage(await codec.toPng(palette.finish())));
    // Mipmaps would blend the cells of unrelated triangles.
    material
      .getBaseColorTextureInfo()!
      .setMagFilter(TextureInfo.MagFilter.LINEAR)
      .setMinFilter(TextureInfo.MinFilter.LINEAR);
  }
  await mixAlbedos(document, codec);

  const avatars = scene.models.filter(({ file }) => extensionOf(file) === 'vrm');
  const painted = [...dresses.values()].filter(({ palette }) => palette).map(({ loss }) => loss.subject);
  return {
    glb: await writer.write(MATERIAL_EXTENSIONS),
    losses: [
      ...[...dresses.values()].map(({ loss }) => loss),
      ...avatars.map(({ label }) => ({
        subject: label,
        lost: ['its VRM data: humanoid bones, expressions and licence'],
      })),
    ],
    notes: present({
      [`MToon ignores vertex colours, so they are baked into a texture for ${painted.join(', ')}`]: painted.length,
      'The scene is turned round, so that its VRM 0 avatar faces +Z as in glTF': isTurned,
      'Lights, the sky and post effects are left out': true,
    }),
  };
}
