// MToon 1.0 as the properties of the Unity shader that VRM 0.x stores. `convertVrm0Material` reads them back.
import type { GLTF } from '@gltf-transform/core';
import { linearToSrgb } from '../../color';
import { isSameValue } from '../../document/values';
import { MTOON_EXTENSION, mtoonSchema, type MToonProperties } from '../../shader/mtoon-material';
import { present } from '../present';

export interface UnityMaterial {
  name?: string;
  shader: string;
  renderQueue: number;
  floatProperties: Record<string, number>;
  vectorProperties: Record<string, number[]>;
  textureProperties: Record<string, number>;
  keywordMap: Record<string, boolean>;
  tagMap: Record<string, string>;
}

type Maps = Record<string, GLTF.ITextureInfo | undefined>;

const MTOON = 'VRM/MToon';
/** Unity's numbers for MToon's four modes. */
const MODES = {
  opaque: { _BlendMode: 0, queue: 2000, RenderType: 'Opaque' },
  cutout: { _BlendMode: 1, queue: 2450, RenderType: 'TransparentCutout' },
  blend: { _BlendMode: 2, queue: 3000, RenderType: 'Transparent' },
  depth: { _BlendMode: 3, queue: 2501, RenderType: 'Transparent' },
};
const BLEND_FACTORS = { zero: 0, one: 1, alpha: 5, oneMinusAlpha: 10 };
const OUTLINE_MODES = ['none', 'worldCoordinates', 'screenCoordinates'];
/** What 1.0 has no word for, at the values that do nothing. A look that is MToon still keeps the file's own. */
const OLD_FLOATS = { _ReceiveShadowRate: 1, _ShadingGradeRate: 1, _LightColorAttenuation: 0 };
const OLD_MAPS = ['_ReceiveShadowTexture', '_ShadingGradeTexture'];
const FAR_OUTLINE = { _OutlineScaledMaxDistance: 10 };

/** Takes MToon 1.0 out of `material`, which stays as the fallback. `former` is what the file had, if it still counts. */
export function toVersion0(
  material: GLTF.IMaterial,
  former?: Partial<UnityMaterial>,
): { unity: UnityMaterial; lost: string[] } {
  const { name, extensions = {}, pbrMetallicRoughness: pbr = {} } = material;
  const stated = extensions[MTOON_EXTENSION] as (Maps & { renderQueueOffsetNumber?: number }) | undefined;
  const empty = { floatProperties: {}, vectorProperties: {}, textureProperties: {}, keywordMap: {}, tagMap: {} };
  // Unlit and ordinary materials are glTF's own in this version too.
  if (!stated) return { unity: { name, shader: 'VRM_USE_GLTFSHADER', renderQueue: -1, ...empty }, lost: [] };
  const strength = (extensions.KHR_materials_emissive_strength as { emissiveStrength?: number })?.emissiveStrength ?? 1;
  material.extensions = { KHR_materials_unlit: {} };

  const mtoon = mtoonSchema.parse(stated);
  const [blends, cuts] = [material.alphaMode === 'BLEND', material.alphaMode === 'MASK'];
  const mode = MODES[blends ? (mtoon.transparentWithZWrite ? 'depth' : 'blend') : cuts ? 'cutout' : 'opaque'];
  const laidOut: Maps = {
    _MainTex: pbr.baseColorTexture,
    _ShadeTexture: stated.shadeMultiplyTexture,
    _BumpMap: material.normalTexture,
    _EmissionMap: material.emissiveTexture,
    _RimTexture: stated.rimMultiplyTexture,
    _OutlineWidthTexture: stated.outlineWidthMultiplyTexture,
    _UvAnimMaskTexture: stated.uvAnimationMaskTexture,
  };
  const maps = Object.entries({ ...laidOut, _SphereAdd: stated.matcapTexture }).flatMap(([slot, map]) =>
    map ? [[slot, map.index] as const] : [],
  );
  const layouts = Object.values(laidOut).flatMap((map) => (map ? layoutOf(map) : []));
  const [{ offset: [x, y], scale: [across, up] } = layoutOf()] = layouts;
  const hasOutline = mtoon.outlineWidthMode !== 'none';
  const keywords = present({
    _ALPHATEST_ON: cuts,
    _ALPHABLEND_ON: blends,
    _NORMALMAP: material.normalTexture,
    MTOON_OUTLINE_WIDTH_WORLD: mtoon.outlineWidthMode === 'worldCoordinates',
    MTOON_OUTLINE_WIDTH_SCREEN: mtoon.outlineWidthMode === 'screenCoordinates',
    MTOON_OUTLINE_COLOR_MIXED: hasOutline && mtoon.outlineLightingMixFactor > 0,
    MTOON_OUTLINE_COLOR_FIXED: hasOutline && mtoon.outlineLightingMixFactor <= 0,
  });
  const kept = <Item>(table: Record<string, Item> = {}, names: string[]): [string, Item][] =>
    Object.entries(table).filter(([key]) => names.includes(key));

  const unity: UnityMaterial = {
    name,
    shader: MTOON,
    renderQueue: mode.queue + (blends ? (stated.renderQueueOffsetNumber ?? 0) : 0),
    floatProperties: {
      ...OLD_FLOATS,
      ...FAR_OUTLINE,
      ...Object.fromEntries(kept(former?.floatProperties, Object.keys({ ...OLD_FLOATS, ...FAR_OUTLINE }))),
      ...floatsOf(mtoon),
      _Cutoff: material.alphaCutoff ?? 0.5,
      _BumpScale: material.normalTexture?.scale ?? 1,
      _BlendMode: mode._BlendMode,
      _SrcBlend: blends ? BLEND_FACTORS.alpha : BLEND_FACTORS.one,
      _DstBlend: blends ? BLEND_FACTORS.oneMinusAlpha : BLEND_FACTORS.zero,
      _ZWrite: Number(mode !== MODES.blend),
      _AlphaToMask: Number(cuts),
      _CullMode: material.doubleSided ? 0 : 2,
    },
    vectorProperties: {
      _Color: colorOf(pbr.baseColorFactor ?? [1, 1, 1]),
      _ShadeColor: colorOf(mtoon.shadeColorFactor),
      _EmissionColor: colorOf((material.emissiveFactor ?? [0, 0, 0]).map((channel) => channel * strength)),
      _RimColor: colorOf(mtoon.parametricRimColorFactor),
      _OutlineColor: colorOf(mtoon.outlineColorFactor),
      _MainTex: [x, 1 - up - y, across, up],
    },
    textureProperties: Object.fromEntries([...kept(former?.textureProperties, OLD_MAPS), ...maps]),
    keywordMap: Object.fromEntries(keywords.map((keyword) => [keyword, true])),
    tagMap: { RenderType: mode.RenderType },
  };
  const lost = present({
    'its shift map, which VRM 0.x does not have': stated.shadingShiftTexture,
    "its matcap's colour, which VRM 0.x does not have": stated.matcapTexture && Math.min(...mtoon.matcapFactor) < 1,
    "its maps' own layouts, since VRM 0.x has one tiling and offset for all": layouts.some(
      (layout) => layout.rotation !== 0 || layout.texCoord !== 0 || !isSameValue(layout, layouts[0]),
    ),
  });
  return { unity, lost };
}

function floatsOf(mtoon: MToonProperties): Record<string, number> {
  // The old shader goes from shade to light between these two values of N·L.
  const from = Math.min(mtoon.shadingToonyFactor - 1 - mtoon.shadingShiftFactor, 0.999);
  const to = from + 2 * (1 - mtoon.shadingToonyFactor);
  return {
    _MToonVersion: 38,
    _DebugMode: 0,
    _ShadeShift: from,
    _ShadeToony: (to - 1) / (from - 1),
    _IndirectLightIntensity: 1 - mtoon.giEqualizationFactor,
    _RimFresnelPower: mtoon.parametricRimFresnelPowerFactor,
    _RimLift: mtoon.parametricRimLiftFactor,
    _RimLightingMix: mtoon.rimLightingMixFactor,
    _OutlineWidthMode: OUTLINE_MODES.indexOf(mtoon.outlineWidthMode),
    _OutlineWidth: mtoon.outlineWidthFactor * (mtoon.outlineWidthMode === 'screenCoordinates' ? 200 : 100),
    _OutlineColorMode: Number(mtoon.outlineLightingMixFactor > 0),
    _OutlineLightingMix: mtoon.outlineLightingMixFactor,
    _OutlineCullMode: 1,
    _UvAnimScrollX: mtoon.uvAnimationScrollXSpeedFactor,
    _UvAnimScrollY: -mtoon.uvAnimationScrollYSpeedFactor,
    _UvAnimRotation: mtoon.uvAnimationRotationSpeedFactor,
  };
}

function colorOf([red, green, blue, alpha = 1]: number[]): number[] {
  return [...[red, green, blue].map(linearToSrgb), alpha];
}

interface Layout {
  offset: number[];
  scale: number[];
  rotation: number;
  texCoord: number;
}

function layoutOf(map?: GLTF.ITextureInfo): Layout {
  const stated = map?.extensions?.KHR_texture_transform as Partial<Layout> | undefined;
  return { offset: [0, 0], scale: [1, 1], rotation: 0, texCoord: map?.texCoord ?? 0, ...stated };
}
