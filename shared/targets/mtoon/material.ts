import { TextureInfo, type Document, type Material, type Texture, type vec2, type vec3 } from '@gltf-transform/core';
import { KHRMaterialsEmissiveStrength, KHRTextureTransform } from '@gltf-transform/extensions';
import { toLinearRgba } from '../../color';
import { toLabel } from '../../shader/parameters';
import { inputLabel, type InputName, type MapName } from '../../shader/standard-inputs';
import { present } from '../present';
import type { ExportedMaterial, ExportedSlot } from '../scene';

const ALPHA_MODES = { opaque: 'OPAQUE', cutout: 'MASK', blend: 'BLEND' } as const;
const WRAPS = { repeat: 'REPEAT', clamp: 'CLAMP_TO_EDGE', mirror: 'MIRRORED_REPEAT' } as const;
const GLTF_SLOTS = {
  albedoMap: 'BaseColor',
  normalMap: 'Normal',
  occlusionMap: 'Occlusion',
  emissionMap: 'Emissive',
  roughnessMetalnessMap: 'MetallicRoughness',
} as const;

/** Nothing for an image that glTF cannot hold. */
export type TextureSource = (image: string) => Texture | undefined;

/** The standard inputs as an ordinary glTF material. `uvShift` is added to each map's UV set. */
export function plainMaterialOf(
  document: Document,
  { label, inputs, maps, state }: ExportedMaterial,
  textureOf: TextureSource,
  uvShift: number,
): { material: Material; losses: string[] } {
  const number = (name: InputName): number => inputs[name] as number;
  const unit = (value: number): number => Math.min(Math.max(value, 0), 1);
  const rgb = (name: InputName): number[] => toLinearRgba(inputs[name] as string).slice(0, 3);
  const alphaMode =
    state.blend === 'off' ? ALPHA_MODES[inputs.alphaMode === 'cutout' ? 'cutout' : 'opaque'] : ALPHA_MODES.blend;
  const emission = rgb('emissionColor').map((channel) => Math.max(channel * number('emissionStrength'), 0));
  const power = Math.max(1, ...emission);
  const material = document
    .createMaterial(label)
    .setBaseColorFactor([...(rgb('baseColor').map(unit) as vec3), unit(number('opacity'))])
    .setEmissiveFactor(emission.map((channel) => channel / power) as vec3)
    .setAlphaMode(alphaMode)
    .setAlphaCutoff(unit(number('alphaCutoff')))
    .setDoubleSided(state.cull === 'none')
    .setNormalScale(number('normalStrength'))
    .setOcclusionStrength(unit(number('occlusionStrength')))
    .setRoughnessFactor(unit(number('roughness')))
    .setMetallicFactor(unit(number('metalness')));
  if (power > 1) {
    const strength = document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
    material.setExtension(strength.extensionName, strength.setEmissiveStrength(power));
  }

  const mapLosses = (Object.entries(maps) as [MapName, ExportedSlot][]).flatMap(([name, slot]) => {
    const its = `its ${inputLabel(name).toLowerCase()}`;
    const texture = name !== 'opacityMap' && name !== 'inkMap' && textureOf(slot.image);
    if (!texture) return [its];
    material[`set${GLTF_SLOTS[name]}Texture`](texture);
    const isWhole = layOut(document, material[`get${GLTF_SLOTS[name]}TextureInfo`]()!, slot, uvShift);
    return isWhole ? [] : [`the skew of ${its}`];
  });
  const stateLosses = present({
    [`its ${state.blend} blending`]: state.blend === 'additive' || state.blend === 'multiply',
    'the culling of its front faces': state.cull === 'front',
    'its drawing through what is in front': state.depthTest === 'off',
    'its draw order': state.drawOrder,
    'its depth offset': state.depthOffset,
  });
  return { material, losses: [...mapLosses, ...stateLosses] };
}

/** MToon's own maps, by its names for them. */
export function mtoonTexturesOf(
  document: Document,
  slots: ExportedMaterial['slots'],
  textureOf: TextureSource,
): { textures: Map<string, [Texture, TextureInfo]>; losses: string[] } {
  const textures = new Map<string, [Texture, TextureInfo]>();
  const losses = Object.entries(slots).flatMap(([name, slot]) => {
    const [its, texture] = [`its ${toLabel(name).toLowerCase()}`, textureOf(slot.image)];
    if (!texture) return [its];
    const info = new TextureInfo(document.getGraph());
    textures.set(name, [texture, info]);
    return layOut(document, info, slot, 0) ? [] : [`the skew of ${its}`];
  });
  return { textures, losses };
}

/** False where the transform skews, which KHR_texture_transform cannot. */
function layOut(document: Document, info: TextureInfo, slot: ExportedSlot, uvShift: number): boolean {
  info
    .setTexCoord(slot.uvSet + uvShift)
    .setWrapS(TextureInfo.WrapMode[WRAPS[slot.wrapU]])
    .setWrapT(TextureInfo.WrapMode[WRAPS[slot.wrapV]])
    .setMagFilter(TextureInfo.MagFilter[slot.filter === 'nearest' ? 'NEAREST' : 'LINEAR'])
    .setMinFilter(TextureInfo.MinFilter[slot.minFilter ?? 'LINEAR_MIPMAP_LINEAR']);
  const [a, b, , c, d, , ...offset] = slot.transform;
  if ([a - 1, b, c, d - 1, offset[0], offset[1]].every((difference) => Math.abs(difference) < 1e-9)) return true;

  // The columns are (cos, −sin) and (sin, cos), times the scales.
  const rotation = b === 0 ? 0 : Math.atan2(-b, a);
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const transform = document
    .createExtension(KHRTextureTransform)
    .createTransform()
    .setOffset(offset.slice(0, 2) as vec2)
    .setRotation(rotation)
    .setScale([a * cos - b * sin, c * sin + d * cos]);
  info.setExtension(transform.extensionName, transform);
  return Math.abs(c * cos - d * sin) < 1e-5;
}
