// One look as a glTF material with MToon, for a GLB and for a VRM.
import type { Material, Texture } from '@gltf-transform/core';
import { KHRMaterialsEmissiveStrength, KHRMaterialsUnlit, KHRTextureTransform } from '@gltf-transform/extensions';
import { MOVE_UV } from '../../shader/host-api';
import { DEPTH_WRITING_ORDER, drawOrderInQueue } from '../../shader/mtoon-material';
import { variantOf } from '../../shader/variant';
import type { GlbWriter } from '../gltf/writer';
import { present } from '../present';
import type { ExportedMaterial, ExportedScene, Loss } from '../scene';
import { MapBaker, type GltfImage, type ImageCodec } from './bake-maps';
import { MToonExtension } from './extension';
import { fitToMToon, type MToonFit } from './fit';
import { mtoonTexturesOf, plainMaterialOf, type TextureSource } from './material';
import { Palette } from './palette';
import { mtoonSlotsOf } from './slots';

export interface Dress {
  material: Material;
  uvSets: number;
  keepsColors: boolean;
  palette?: Palette;
  /** The look is MToon itself. */
  isExact: boolean;
  loss: Loss;
}

export const MATERIAL_EXTENSIONS = [
  MToonExtension,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRTextureTransform,
];

/** Adds a material for each look to the document, with its images. Gives them by the looks' names. */
export async function dressesOf(
  writer: GlbWriter,
  { materials, images, sky }: Pick<ExportedScene, 'materials' | 'images' | 'sky'>,
  codec: ImageCodec,
  mayBakeColors: boolean,
): Promise<Map<string, Dress>> {
  const baker = new MapBaker(images, codec);
  const textureOf = textureSource(writer, baker.images);
  const dresses = new Map<string, Dress>();
  for (const look of materials) {
    const baked = { ...look, maps: await baker.bake(look), slots: await baker.bakeSlots(mtoonSlotsOf(look)) };
    dresses.set(look.name, dressOf(writer, baked, textureOf, sky.tint, mayBakeColors));
  }
  return dresses;
}

/** The look's `slots` are MToon's own maps. */
function dressOf(
  { document }: GlbWriter,
  look: ExportedMaterial,
  textureOf: TextureSource,
  ambient: number[],
  mayBakeColors: boolean,
): Dress {
  const { fit, form, losses: ofShader } = fitToMToon(look, ambient);
  const { maps, mesh, inputs, state } = look;
  const slots = fit ? look.slots : {};
  const isTinted = mesh.colors && inputs.vertexTint === true;
  // MToon's shaders read only the first UV set, so the palette cannot stand beside the maps that they draw.
  const readsUvs = maps.albedoMap || maps.normalMap || maps.emissionMap || Object.keys(slots).length > 0;
  const isBaked =
    mayBakeColors &&
    Boolean(fit) &&
    isTinted &&
    !readsUvs &&
    !variantOf(look.shader, look.switches).functions.has(MOVE_UV);
  const { isKept, ...queue } = queueOf(look, form === 'exact');
  const ordered = { ...look, state: { ...state, drawOrder: form && isKept ? 0 : state.drawOrder } };
  const { material, losses: ofInputs } = plainMaterialOf(document, ordered, textureOf, Number(isBaked));
  const { textures, losses: ofSlots } = mtoonTexturesOf(document, slots, textureOf);
  if (fit) {
    const properties: MToonFit['properties'] = { ...fit.properties, ...(form === 'exact' && queue) };
    if (!look.hasHull && 'outlineWidthMode' in properties) properties.outlineWidthMode = 'none';
    const isPainted = !form && textures.has('shadeMultiplyTexture');
    if (isPainted) properties.shadeColorFactor = [1, 1, 1];
    const shade = isPainted ? undefined : fit.shade;
    document.createExtension(MToonExtension).materials.set(material, { ...fit, shade, properties, textures });
  }
  if (form === 'unlit')
    material.setExtension(KHRMaterialsUnlit.EXTENSION_NAME, document.createExtension(KHRMaterialsUnlit).createUnlit());
  const ofMToon = present({
    'the stepped occlusion': fit && !form && maps.occlusionMap,
    'its vertex colours, which MToon ignores': fit && isTinted && !isBaked,
    'its staying out of shadows': look.receivesNoShadow,
    'its depth writing': form === 'unlit' && queue.transparentWithZWrite,
  });
  return {
    material,
    uvSets: Math.max(0, ...Object.values({ ...maps, ...slots }).map(({ uvSet }) => uvSet + 1)),
    keepsColors: isTinted,
    palette: isBaked ? new Palette() : undefined,
    isExact: form === 'exact',
    loss: { subject: look.label, lost: [...ofShader, ...ofMToon, ...ofSlots, ...ofInputs] },
  };
}

/** A look's place in MToon's queue, and whether that keeps its draw order. */
function queueOf(
  { state, inputs }: ExportedMaterial,
  hasOffset: boolean,
): { transparentWithZWrite: boolean; renderQueueOffsetNumber: number; isKept: boolean } {
  const blends = state.blend !== 'off';
  const transparentWithZWrite = blends && state.depthWrite === 'on';
  const wanted = state.drawOrder - (transparentWithZWrite ? DEPTH_WRITING_ORDER : 0);
  const given = drawOrderInQueue(blends ? 'blend' : inputs.alphaMode, hasOffset ? wanted : 0, transparentWithZWrite);
  return { transparentWithZWrite, renderQueueOffsetNumber: blends ? given : 0, isKept: [0, given].includes(wanted) };
}

function textureSource({ document }: GlbWriter, images: Map<string, GltfImage>): TextureSource {
  const made = new Map<Uint8Array, Texture>();
  return (key) => {
    if (!images.has(key)) return undefined;
    const { name, bytes, mimeType } = images.get(key)!;
    if (!made.has(bytes)) made.set(bytes, document.createTexture(name).setImage(bytes).setMimeType(mimeType));
    return made.get(bytes);
  };
}
