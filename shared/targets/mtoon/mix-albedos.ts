// MToon mixes no colours from the albedo, so a look's lit and shaded ones are worked out ahead.
import { TextureInfo, type Document, type Texture, type vec3 } from '@gltf-transform/core';
import { litTint, shadeTint, type Tint } from './albedo-tints';
import type { ImageCodec } from './bake-maps';
import { MToonExtension } from './extension';
import { tintColor, tintMap } from './tint-map';

interface Paint {
  factor: number[];
  texture: Texture | null;
}

/** Runs once each material has its base colour and map. */
export async function mixAlbedos(document: Document, codec: ImageCodec): Promise<void> {
  const root = document.getRoot();
  const extension = root.listExtensionsUsed().find((used) => used instanceof MToonExtension);
  const mixed = new Map<string, { lit?: Paint; shaded?: Paint }>();
  const sources = new Set<Texture>();

  for (const [material, mtoon] of extension?.materials ?? []) {
    const { mix, shade } = mtoon;
    if (!mix) continue;
    const [map, [red, green, blue, alpha]] = [material.getBaseColorTexture(), material.getBaseColorFactor()];
    const base = [red, green, blue];
    const key = JSON.stringify([map && root.listTextures().indexOf(map), base, mix, shade]);
    if (!mixed.has(key)) {
      const decoded = map && (await codec.decode(map.getImage() as Uint8Array<ArrayBuffer>));
      async function paintOf(name: string, tint: Tint): Promise<Paint> {
        if (!decoded) return { factor: tintColor(base, tint), texture: null };
        const { factor, image } = tintMap(decoded, base, tint);
        if (!image) return { factor, texture: map };
        const texture = document.createTexture(`${map!.getName()} ${name}`).setMimeType('image/png');
        return { factor, texture: texture.setImage(await codec.toPng(image)) };
      }
      mixed.set(key, {
        lit: mix.lift || mix.darkLift ? await paintOf('lit', litTint(mix)) : undefined,
        shaded: shade && (await paintOf('shade', shadeTint(mix, shade))),
      });
    }

    const { lit, shaded } = mixed.get(key)!;
    if (shaded) {
      mtoon.shade = undefined;
      mtoon.properties.shadeColorFactor = shaded.factor;
    }
    if (shaded?.texture) {
      const layout = new TextureInfo(document.getGraph()).copy(material.getBaseColorTextureInfo()!);
      mtoon.textures.set('shadeMultiplyTexture', [shaded.texture, layout]);
    }
    if (lit) material.setBaseColorFactor([...(lit.factor as vec3), alpha]).setBaseColorTexture(lit.texture);
    if (map) sources.add(map);
  }

  for (const { textures } of extension?.materials.values() ?? [])
    for (const [texture] of textures.values()) sources.delete(texture);
  for (const texture of sources) if (texture.listParents().every((parent) => parent === root)) texture.dispose();
}
