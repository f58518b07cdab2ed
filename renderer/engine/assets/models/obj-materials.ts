import { ClampToEdgeWrapping, Matrix3 } from 'three';
import { isEssentialMap, type MtlMaterial } from '#shared/obj/mtl';
import type { MtlMap } from '#shared/obj/mtl-map';
import { lackOfImage } from './differences';
import { flipTransform } from './flip-uvs';
import type { ImportContext } from './import-context';
import { fromPhong, type PhongMaps } from './phong-material';
import { opacityOfGlass, type SourceMaterial } from './source-material';

type Slots = Partial<Record<keyof PhongMaps, string[]>>;

/** The statements that can fill each slot, the best first. */
const SLOTS: Slots = {
  albedoMap: ['map_kd'],
  emissionMap: ['map_ke', 'map_emissive'],
  normalMap: ['norm', 'map_bump', 'map_kn', 'map_normal', 'bump'],
  occlusionMap: ['map_ao'],
  opacityMap: ['map_d', 'map_opacity'],
  transparencyMap: ['map_tr'],
  roughnessMap: ['map_pr'],
  glossinessMap: ['map_ns'],
  metalnessMap: ['map_pm'],
};
const BLENDER_SLOTS: Slots = {
  ...SLOTS,
  roughnessMap: ['map_pr', 'map_ns'],
  glossinessMap: [],
  metalnessMap: ['map_pm', 'map_refl', 'refl'],
};
const NORMAL_KEYWORDS = ['norm', 'map_kn', 'map_normal'];
const COLOR_SLOTS = ['albedoMap', 'emissionMap'];
/** The illumination models under which Blender keeps metalness in `Ka`. */
const BLENDER_METALS = [3, 6];

/** Says that this material will look different, and why. */
export type NoteLoss = (loss: string) => void;

export function sourceOf(material: MtlMaterial, context: ImportContext, noteLoss: NoteLoss): SourceMaterial {
  const { name, numbers, isFromBlender, unreadable } = material;
  for (const { line, keyword } of unreadable)
    noteLoss(`"${keyword}" on line ${line} of the MTL file is not a list of numbers, and is ignored`);
  const number = (keyword: string): number | undefined => numbers.get(keyword)?.[0];
  const color = (keyword: string): number[] | undefined => {
    const [red, green = red, blue = red] = numbers.get(keyword) ?? [];
    return red === undefined ? undefined : [red, green, blue];
  };
  const { maps, bumpStrength } = mapsOf(material, context, noteLoss);
  const diffuse = color('kd');
  return fromPhong(
    name.text,
    {
      // Some programs count to 255.
      baseColor: diffuse?.some((channel) => channel > 2) ? diffuse.map((channel) => channel / 255) : diffuse,
      emissionColor: color('ke'),
      isLinear: isFromBlender,
      namesItsAlpha: isFromBlender,
      opacity: opacityOf(material, Boolean(maps.opacityMap)),
      bumpStrength,
      roughness: number('pr') ?? roughnessOf(number('ns'), isFromBlender),
      metalness:
        number('pm') ?? (isFromBlender && BLENDER_METALS.includes(number('illum')!) ? number('ka') : undefined),
    },
    maps,
  );
}

function mapsOf(
  { maps: written, isFromBlender }: MtlMaterial,
  context: ImportContext,
  noteLoss: NoteLoss,
): { maps: PhongMaps; bumpStrength?: number } {
  const maps: PhongMaps = {};
  const used = new Set<string>();
  let bumpStrength: number | undefined;
  for (const [slot, keywords] of Object.entries(isFromBlender ? BLENDER_SLOTS : SLOTS)) {
    const keyword = keywords.find((one) => written.has(one));
    if (!keyword) continue;
    const { file, scale, offset, clamp, channel, strength, range }: MtlMap = written.get(keyword)!;
    used.add(file);
    const image = isEssentialMap(keyword) ? context.imageFile(file) : context.localFile(file);
    if (!image) {
      if (!isEssentialMap(keyword)) noteLoss(lackOfImage(file));
      continue;
    }
    if (slot === 'normalMap') bumpStrength = strength * range[1];
    else if (range.join() !== '0,1') noteLoss(`the "-mm" of "${keyword}" is ignored`);
    const wrap = clamp ? ClampToEdgeWrapping : undefined;
    maps[slot as keyof PhongMaps] = {
      image,
      uvSet: 0,
      transform: flipTransform(new Matrix3(scale[0], 0, offset[0], 0, scale[1], offset[1], 0, 0, 1)),
      holds: NORMAL_KEYWORDS.includes(keyword) ? 'normals' : undefined,
      wrapU: wrap,
      wrapV: wrap,
      channel: COLOR_SLOTS.includes(slot) ? undefined : channel,
    };
  }
  for (const [keyword, { file }] of written)
    if (!used.has(file)) noteLoss(`"${keyword}" has no input, and is left out`);
  return { maps, bumpStrength };
}

function opacityOf({ numbers, isFromBlender }: MtlMaterial, hasMap: boolean): number {
  const [dissolve, transparency, illumination] = ['d', 'tr', 'illum'].map((keyword) => numbers.get(keyword)?.[0]);
  const filter = numbers.get('tf')?.reduce((sum, channel, _, all) => sum + channel / all.length, 0);
  // Older Blenders write 0 beside a map that replaces it.
  if (dissolve === 0 && hasMap) return 1;
  if (dissolve !== undefined) return dissolve * opacityOfGlass(isFromBlender ? (filter ?? 0) : 0);
  // MeshLab writes 1 for opaque.
  if (transparency !== undefined) return transparency === 1 ? 1 : 1 - transparency;
  // Maya writes its opacity as the filter, always under this model.
  return illumination === 4 && filter && filter < 0.999 ? filter : 1;
}

/** From Phong's exponent. */
function roughnessOf(exponent: number | undefined, isFromBlender: boolean): number | undefined {
  if (exponent === undefined || exponent < 0) return undefined;
  return isFromBlender ? Math.max(1 - Math.sqrt(exponent / 1000), 0) : (2 / (exponent + 2)) ** 0.25;
}
