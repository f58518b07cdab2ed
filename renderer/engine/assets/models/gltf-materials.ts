import { ClampToEdgeWrapping, MirroredRepeatWrapping, type Wrapping } from 'three';
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { isSameValue, UV_SETS } from '#shared/document/values';
import type { MapName } from '#shared/shader/standard-inputs';
import { ALPHA_MODES } from './gltf-json';
import { seenColor } from './gltf-tints';
import { bytesAt, type ImportContext } from './import-context';
import type { ModelImage } from './imported';
import { readOwnShading } from './own-shading';
import { holding, opacityOfGlass, uvTransform, type SourceMap, type SourceMaterial } from './source-material';

interface TextureInfo {
  index: number;
  texCoord?: number;
  extensions?: {
    KHR_texture_transform?: { offset?: number[]; scale?: number[]; rotation?: number; texCoord?: number };
  };
}

interface GltfImage {
  name?: string;
  uri?: string;
  bufferView?: number;
}

const GL_NEAREST = 9728;
const WRAPPINGS: Record<number, Wrapping> = { 33071: ClampToEdgeWrapping, 33648: MirroredRepeatWrapping };
const IMAGE_EXTENSIONS = ['KHR_texture_basisu', 'EXT_texture_webp', 'EXT_texture_avif'];

/** Reads materials straight from the JSON, so that images on disk stay separate, reloadable files. */
export class GltfMaterials {
  private readonly images = new Map<number, Promise<SourceMap['image'] | undefined>>();

  constructor(
    private readonly parser: GLTFParser,
    private readonly context: ImportContext,
  ) {}

  async read(index: number): Promise<SourceMaterial> {
    const material = this.parser.json.materials[index];
    const { pbrMetallicRoughness: pbr = {}, extensions = {} } = material;
    const glossy = extensions.KHR_materials_pbrSpecularGlossiness;
    const [red, green, blue, alpha] = glossy?.diffuseFactor ?? pbr.baseColorFactor ?? [1, 1, 1, 1];
    const transmission = extensions.KHR_materials_transmission?.transmissionFactor ?? 0;
    const base = [red, green, blue];
    const seen = seenColor(material, base);

    const slots: [MapName, TextureInfo | undefined][] = [
      ['albedoMap', glossy?.diffuseTexture ?? pbr.baseColorTexture ?? seen.map],
      ['normalMap', material.normalTexture],
      ['occlusionMap', material.occlusionTexture],
      ['emissionMap', material.emissiveTexture],
      ['roughnessMetalnessMap', pbr.metallicRoughnessTexture],
    ];
    const maps = await Promise.all(slots.map(async ([name, info]) => [name, info && (await this.readMap(info))]));
    const source: SourceMaterial = {
      name: material.name || `Material ${index + 1}`,
      index,
      maps: Object.fromEntries(maps),
      ownShading: await readOwnShading(this.parser.json, index, (info) => this.readMap(info), this.context),
      values: {
        baseColor: seen.color,
        opacity: alpha * opacityOfGlass(transmission),
        alphaMode: ALPHA_MODES[material.alphaMode] ?? (transmission > 0 ? 'blend' : 'opaque'),
        alphaCutoff: material.alphaCutoff,
        doubleSided: material.doubleSided,
        normalStrength: material.normalTexture?.scale,
        occlusionStrength: material.occlusionTexture?.strength,
        emissionColor: material.emissiveFactor,
        emissionStrength: extensions.KHR_materials_emissive_strength?.emissiveStrength,
        roughness: glossy ? 1 - (glossy.glossinessFactor ?? 1) : (pbr.roughnessFactor ?? 1),
        metalness: glossy ? 0 : (pbr.metallicFactor ?? 1),
      },
    };
    // Blender exports the heights of a Bump node as the normal map.
    source.maps.normalMap = holding('normals', source.maps.normalMap);
    if (!isSameValue(seen.color, base)) source.formerValues = { baseColor: base };
    return source;
  }

  /** All of the file's images, each with bytes of its own. Call it once the materials have been read. */
  async listImages(): Promise<ModelImage[]> {
    const listed: ModelImage[] = [];
    for (const [index, image] of ((this.parser.json.images ?? []) as GltfImage[]).entries()) {
      const source = await (this.images.get(index) ?? this.unusedImage(image));
      if (typeof source === 'object' && 'bytes' in source) await source.bytes.catch(() => undefined);
      if (source) listed.push({ name: nameOf(image, index), source });
    }
    return listed;
  }

  /** What is wrong with it matters only once a slot asks for it. */
  private unusedImage(image: GltfImage): ModelImage['source'] | undefined {
    if (isOnDisk(image)) return this.context.localFile(image.uri!);
    return { bytes: Promise.resolve().then(() => this.bytesOf(image)) };
  }

  private async readMap(info: TextureInfo): Promise<SourceMap | undefined> {
    const { textures, samplers = [] } = this.parser.json;
    const texture = textures[info.index];
    const source = IMAGE_EXTENSIONS.map((name) => texture.extensions?.[name]).find(Boolean)?.source ?? texture.source;
    if (source === undefined) {
      const kinds = Object.keys(texture.extensions ?? {}).join(', ');
      const label = texture.name ? `"${texture.name}"` : info.index + 1;
      const cause = kinds ? `is of a kind that Celadon does not read (${kinds})` : 'has no image';
      this.context.report('warning', `texture ${label} ${cause}, so it is left out`);
      return undefined;
    }
    if (!this.images.has(source)) this.images.set(source, this.readImage(source));
    const image = await this.images.get(source);
    if (!image) return undefined;

    const { wrapS, wrapT, magFilter } = samplers[texture.sampler] ?? {};
    const transform = info.extensions?.KHR_texture_transform ?? {};
    const uvSet = transform.texCoord ?? info.texCoord ?? 0;
    return {
      image,
      uvSet: uvSet < UV_SETS ? uvSet : 0,
      transform: uvTransform(transform),
      wrapU: WRAPPINGS[wrapS],
      wrapV: WRAPPINGS[wrapT],
      nearest: magFilter === GL_NEAREST,
    };
  }

  private async readImage(index: number): Promise<SourceMap['image'] | undefined> {
    const image: GltfImage = this.parser.json.images[index];
    if (isOnDisk(image)) return this.context.imageFile(image.uri!);
    return this.context.embeddedImage(this.bytesOf(image), nameOf(image, index));
  }

  private bytesOf({ uri, bufferView }: GltfImage): Promise<ArrayBuffer> {
    return uri ? bytesAt(uri) : this.parser.getDependency('bufferView', bufferView!);
  }
}

function isOnDisk({ uri }: GltfImage): boolean {
  return uri !== undefined && !uri.startsWith('data:');
}

function nameOf({ name }: GltfImage, index: number): string {
  return name || `image ${index + 1}`;
}
