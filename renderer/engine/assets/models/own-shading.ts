// Reads the shading model that a glTF material names: MToon 1.0, a VRM 0.x shader, or KHR_materials_unlit.
import {
  LinearFilter,
  LinearMipmapNearestFilter,
  NearestFilter,
  NearestMipmapLinearFilter,
  NearestMipmapNearestFilter,
  type MinificationTextureFilter,
} from 'three';
import { MTOON_MAP_NAMES } from '#shared/document/values';
import { drawOrderInQueue, MTOON_EXTENSION, mtoonSchema } from '#shared/shader/mtoon-material';
import { ALPHA_MODES } from './gltf-json';
import type { ImportContext } from './import-context';
import type { OwnShading, SourceMap, SourceMaterial } from './source-material';
import type { StatedShading, StatedTextures, TextureReference } from './stated-shading';
import { convertVrm0Material } from './vrm0-materials';

interface MToonJson extends StatedTextures {
  renderQueueOffsetNumber?: unknown;
}

interface GltfJson {
  textures?: { sampler: number }[];
  samplers?: { minFilter: number }[];
  materials: {
    name?: string;
    alphaMode?: string;
    pbrMetallicRoughness?: { baseColorTexture?: TextureReference };
    normalTexture?: TextureReference;
    emissiveTexture?: TextureReference;
    extensions?: {
      [MTOON_EXTENSION]?: MToonJson;
      KHR_materials_unlit?: object;
      VRMC_materials_hdr_emissiveMultiplier?: { emissiveMultiplier?: number };
    };
  }[];
  extensions?: { VRM?: { materialProperties?: unknown } };
}

const MIN_FILTERS: Partial<Record<number, MinificationTextureFilter>> = {
  9728: NearestFilter,
  9729: LinearFilter,
  9984: NearestMipmapNearestFilter,
  9985: LinearMipmapNearestFilter,
  9986: NearestMipmapLinearFilter,
};

/** Nothing for an ordinary material. */
export async function readOwnShading(
  json: GltfJson,
  index: number,
  readMap: (texture: TextureReference) => Promise<SourceMap | undefined>,
  context: Pick<ImportContext, 'report'>,
): Promise<OwnShading | undefined> {
  const material = json.materials[index];
  const differs = (how: string): void =>
    context.report('warning', `the material "${material.name || `Material ${index + 1}`}" ${how}`);
  const stated =
    convertVrm0Material(json.extensions?.VRM?.materialProperties, index, differs) ?? statedInExtensions(material);
  if (!stated) return undefined;

  const { textures, ...shading } = stated;
  const maps = Object.entries(textures).map(async ([name, reference]) => {
    const texture = reference && json.textures?.[reference.index];
    if (reference && !texture) differs(`is drawn without its ${name}, which names a texture that the file lacks`);
    const map = texture && (await readMap(reference));
    // Other looks smooth every map in the distance. This one is as the file says.
    return [name, map && { ...map, minFilter: MIN_FILTERS[json.samplers?.[texture.sampler]?.minFilter ?? 0] }];
  });
  return { ...shading, maps: Object.fromEntries(await Promise.all(maps)) };
}

/** The material as its own shading model has it, where the rest of the file describes only its fallback. */
export function inOwnShading(source: SourceMaterial): SourceMaterial {
  const { ownShading: own, values, maps } = source;
  if (!own) return source;
  // MToon's authors arrange their layers for its queue and the order of the file's triangles.
  const order = own.name === 'mtoon' && { sortLayers: false };
  return { ...source, values: { ...values, ...order, ...own.values }, maps: { ...maps, ...own.maps } };
}

function statedInExtensions(material: GltfJson['materials'][number]): StatedShading | undefined {
  const { alphaMode = '', extensions, normalTexture: normalMap, emissiveTexture: emissionMap } = material;
  const albedoMap = material.pbrMetallicRoughness?.baseColorTexture;
  const mtoon = extensions?.[MTOON_EXTENSION];
  if (!mtoon) return extensions?.KHR_materials_unlit && { name: 'unlit', values: {}, textures: { albedoMap } };

  const properties = mtoonSchema.parse({ ...mtoon, shadingShiftTextureScale: mtoon.shadingShiftTexture?.scale });
  properties.transparentWithZWrite &&= alphaMode === 'BLEND';
  if (properties.outlineWidthFactor <= 0) properties.outlineWidthMode = 'none';
  const offset = Number(mtoon.renderQueueOffsetNumber) || 0;
  const emissionStrength = extensions.VRMC_materials_hdr_emissiveMultiplier?.emissiveMultiplier;
  return {
    name: 'mtoon',
    properties,
    values: {
      vertexTint: false,
      drawOrder: drawOrderInQueue(ALPHA_MODES[alphaMode], offset, properties.transparentWithZWrite),
      ...(emissionStrength !== undefined && { emissionStrength }),
    },
    textures: {
      albedoMap,
      normalMap,
      emissionMap,
      ...Object.fromEntries(MTOON_MAP_NAMES.map((name) => [name, mtoon[name]])),
    },
  };
}
