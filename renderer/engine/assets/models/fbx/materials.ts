import { ClampToEdgeWrapping, MathUtils, Matrix3, RepeatWrapping } from 'three';
import type { FbxDocument } from '#shared/fbx/document';
import { FbxObject } from '#shared/fbx/object';
import { COAT_MAPS, type Differences } from '../differences';
import { flipTransform } from '../flip-uvs';
import { fromPhong, type PhongMaps, type PhongValues } from '../phong-material';
import type { SourceMap, SourceMaterial } from '../source-material';
import { UV_ATTRIBUTES } from './geometry';
import type { Images } from './images';
import { OwnSettings, physicalValues, shortName, standardValues } from './material-values';
import type { FbxMesh, MaterialUse } from './meshes';

/** The properties that can feed each map, best first. Images are numbered in this order, and projects store their names. */
const FEEDS = {
  albedoMap: ['|basecolor', '|basecolormap', '|texcolormap', '|diffusecolor', '|texmapdiffuse', 'DiffuseColor'],
  normalMap: [
    '|normmap',
    '|normalmap',
    '|texnormalmap',
    '|geometrynormalmap',
    '|bumpmap',
    '|normalcamera',
    'NormalMap',
    'Bump',
  ],
  occlusionMap: ['|aomap', '|texaomap', '|ambientocclusionmap'],
  emissionMap: [
    '|emissioncolor',
    '|emissioncolormap',
    '|emitcolormap',
    '|emissionmap',
    '|texemissivemap',
    'EmissiveColor',
  ],
  opacityMap: [
    '|opacity',
    '|opacitymap',
    '|cutoutmap',
    '|geometryopacity',
    '|geometryopacitymap',
    '|alphamap',
    'TransparentColor',
    'TransparencyFactor',
  ],
  roughnessMap: [
    '|specularroughness',
    '|specularroughnessmap',
    '|roughnessmap',
    '|texroughnessmap',
    '|glossinessmap',
    'ShininessExponent',
  ],
  metalnessMap: [
    '|metalness',
    '|metalnessmap',
    '|basemetalness',
    '|basemetalnessmap',
    '|texmetallicmap',
    'ReflectionFactor',
  ],
};
/** Maps that change a surface whatever its look, and have no standard input. */
const UNREAD: [RegExp, string][] = [
  [/displacement/i, 'displacement maps are not applied'],
  [/^\|(transparency|transmission(weight)?)(map)?$/, 'transmission maps are not applied'],
];
const COAT_WEIGHT = /^\|coat(weight)?(map)?$/;
const MAX_NETWORK_SIZE = 64;
const DEFAULT_COLORS = { none: [0.8, 0.8, 0.8], unlisted: [1, 1, 1] };
const NORMAL_FEED = /^(NormalMap|\|(tex)?norm(al)?map)$/;

/** Puts a file's materials in terms of the standard inputs. */
export class Materials {
  constructor(
    private readonly writer: FbxDocument['writer'],
    private readonly images: Images,
    private readonly differences: Differences,
  ) {}

  async read({ source, users }: MaterialUse): Promise<SourceMaterial> {
    if (typeof source === 'string') return fromPhong('Default', { baseColor: DEFAULT_COLORS[source], opacity: 1 }, {});
    const name = source.name || 'Default';
    const isSeen = users.some(({ mesh }) => mesh.visible);
    const note = (difference: string): void =>
      isSeen ? this.differences.note('material', name, difference) : undefined;
    const isFromBlender = this.writer === 'Blender';
    const own = new OwnSettings(source);
    const physical = physicalValues(own);
    const values = physical ?? standardValues(source, isFromBlender);
    const textures = texturesOf(source, own);
    for (const [pattern, difference] of UNREAD)
      if ([...textures.keys()].some((feed) => pattern.test(feed))) note(difference);
    const coatMaps = [...textures.keys()].filter((feed) => feed.startsWith('|coat'));
    const isCoated = own.number('|coat', '|coating', '|coatweight') || coatMaps.some((feed) => COAT_WEIGHT.test(feed));
    if (isCoated && coatMaps.length > 0) note(COAT_MAPS);

    const maps: PhongMaps = {};
    for (const [slot, feeds] of Object.entries(FEEDS) as [keyof typeof FEEDS, string[]][]) {
      const feed = feeds.find((one) => textures.has(one));
      const meaning = feed && this.meaningOf(slot, feed, own, physical);
      const texture = meaning && this.imageTextureIn(textures.get(feed)!, note);
      const image = texture && (await this.images.load(texture));
      if (image)
        maps[meaning] = {
          image,
          holds: NORMAL_FEED.test(feed) ? 'normals' : undefined,
          uvSet: uvSetOf(texture, users, note),
          ...layoutOf(texture, own, isFromBlender),
        };
    }

    // A map replaces the value, where Autodesk's programs leave whatever it was before.
    const isMasked = maps.transparencyMap || (maps.opacityMap && (values.opacity === 0 || own.numbers('|opacity')));
    // Without a map, Blender writes a strength of 0, which would mute a map that is added later.
    const bumpStrength = maps.normalMap && values.bumpStrength;
    const material = fromPhong(name, { ...values, bumpStrength, opacity: isMasked ? 1 : values.opacity }, maps);
    if (maps.emissionMap && (physical || isFromBlender))
      material.values.emissionStrength = textures.has('|emissionweightmap') ? 1 : values.emissionFactor;
    return { ...material, formerValues: fromPhong(name, formerValuesOf(source), maps).formerValues };
  }

  /** The standard properties mean different things to different programs. */
  private meaningOf(
    slot: keyof typeof FEEDS,
    feed: string,
    own: OwnSettings,
    physical?: PhongValues,
  ): keyof PhongMaps | undefined {
    const isFromBlender = this.writer === 'Blender';
    if (feed.startsWith('Transparen') && this.writer === 'Maya') return 'transparencyMap';
    if (feed === 'ReflectionFactor') return isFromBlender ? slot : undefined;
    if (feed === 'ShininessExponent') return isFromBlender ? slot : physical ? undefined : 'glossinessMap';
    return slot === 'roughnessMap' && (own.isGlossiness || feed === '|glossinessmap') ? 'glossinessMap' : slot;
  }

  /** A layered texture, or one of Max's nodes, has others as its inputs. The first that is an image stands for them all. */
  private imageTextureIn(top: FbxObject, note: (difference: string) => void): FbxObject | undefined {
    const network = new Set([top]);
    for (const texture of network) {
      if (this.images.has(texture) || network.size > MAX_NETWORK_SIZE) continue;
      for (const { object } of texture.inputs) if (isTexture(object)) network.add(object);
    }
    const found = [...network].filter((texture) => this.images.has(texture));
    const isPlain = [...network].every((texture) => this.images.has(texture) || passesImageOn(texture));
    if (found.length === 0) note('textures with no image, such as procedural ones, are not drawn');
    else if (found.length > 1 || !isPlain)
      note('of a layered texture or a network of nodes, only the first image is drawn');
    return found[0];
  }
}

function isTexture({ kind }: FbxObject): boolean {
  return kind === 'Texture' || kind === 'LayeredTexture';
}

function passesImageOn(texture: FbxObject): boolean {
  if (texture.kind === 'LayeredTexture') return true;
  return texture.inputs.every(({ property = '' }) => /sourceMap|normal_map|bump_map/.test(property));
}

/** By the short name of what each feeds. Max and Stingray can switch a map off and leave it connected. */
function texturesOf(material: FbxObject, own: OwnSettings): Map<string, FbxObject> {
  const textures = new Map<string, FbxObject>();
  for (const { object, property = 'DiffuseColor' } of material.inputs) {
    const feed = shortName(property);
    const isOn = own.number(`${feed}on`, feed.replace(/^\|tex|^/, '|use')) !== 0;
    if (isTexture(object) && isOn) textures.set(feed, object);
  }
  return textures;
}

/** A texture names its set, and a material has one number for it on all of its meshes. */
function uvSetOf(texture: FbxObject, users: FbxMesh[], note: (difference: string) => void): number {
  const sets = new Set(
    users.map(({ uvSetNames }) => uvSetNames.indexOf(texture.text('UVSet'))).filter((set) => set >= 0),
  );
  const [set = 0] = sets;
  if (sets.size > 1) note("a texture's UV set is not in the same place on all of its meshes, so some use another");
  if (set < UV_ATTRIBUTES.length) return set;
  note(`only ${UV_ATTRIBUTES.length} UV sets are kept, so a texture on a later one uses the first`);
  return 0;
}

function layoutOf(
  texture: FbxObject,
  own: OwnSettings,
  isFromBlender: boolean,
): Pick<SourceMap, 'transform' | 'wrapU' | 'wrapV'> {
  const [u = 0, v = 0] = own.numbers('|uvoffset') ?? texture.vector('Translation') ?? [];
  const scaling = own.numbers('|uvscale') ?? texture.vector('Scaling') ?? [];
  const turn = texture.vector('Rotation')?.[2] ?? 0;
  // Blender writes the inverse of its Mapping node's scale and turn, and the turn in radians.
  const [scaleU = 1, scaleV = 1] = isFromBlender ? scaling.map((factor) => 1 / (factor || 1)) : scaling;
  const transform = new Matrix3()
    .makeTranslation(u, v)
    .multiply(new Matrix3().makeRotation(isFromBlender ? -turn : MathUtils.degToRad(turn)))
    .multiply(new Matrix3().makeScale(scaleU, scaleV));
  if (texture.number('UVSwap')) transform.multiply(new Matrix3(0, 1, 0, 1, 0, 0, 0, 0, 1));
  const [wrapU, wrapV] = ['WrapModeU', 'WrapModeV'].map((name) =>
    texture.number(name) ? ClampToEdgeWrapping : RepeatWrapping,
  );
  return { transform: flipTransform(transform), wrapU, wrapV };
}

/** Celadon 0.1 read only the standard properties, without the file's defaults, and preferred `Emissive`. */
function formerValuesOf({ node }: FbxObject): PhongValues {
  const bare = new FbxObject(node);
  const values = standardValues(bare, false);
  return { ...values, emissionColor: bare.vector('Emissive') ?? values.emissionColor };
}
