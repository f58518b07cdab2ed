import type { FbxObject } from '#shared/fbx/object';
import { asNumber, type FbxValue } from '#shared/fbx/tree';
import type { PhongValues } from '../phong-material';
import { opacityOfGlass } from '../source-material';

/**
 * "3dsMax|Parameters|base_color" and "Maya|baseColor" are both "|basecolor". The standard properties, which have no
 * prefix, keep their names.
 */
export function shortName(property: string): string {
  return property.includes('|')
    ? property.slice(property.lastIndexOf('|')).replaceAll('_', '').toLowerCase()
    : property;
}

/** The settings of Maya's and Max's own materials, by their short names. */
export class OwnSettings {
  private readonly table: Map<string, FbxValue[]>;

  constructor(material: FbxObject) {
    this.table = new Map([...material.properties].map(([name, values]) => [shortName(name), values]));
  }

  /** The first of these that it has. */
  numbers(...names: string[]): number[] | undefined {
    const values = names.map((name) => this.table.get(name)).find((one) => asNumber(one?.[0]) !== undefined);
    return values?.slice(0, 3).map((value) => asNumber(value) ?? 0);
  }

  number(...names: string[]): number | undefined {
    return this.numbers(...names)?.[0];
  }

  color(...names: string[]): number[] | undefined {
    const numbers = this.numbers(...names);
    return numbers?.length === 3 ? numbers : undefined;
  }

  /** Max can read the roughness value and map as their opposite. */
  get isGlossiness(): boolean {
    return this.number('|roughnessinv', '|useglossiness') === 1;
  }
}

/** Lambert and Phong, which is also how Blender writes its Principled BSDF. */
export function standardValues(material: FbxObject, isFromBlender: boolean): PhongValues {
  // `Diffuse` has its factor in it. A transparency factor of 0 or 1 only scales a colour, and `Opacity` has the result.
  const transparency = material.number('TransparencyFactor') ?? 0;
  const opacity = transparency > 0 && transparency < 1 ? 1 - transparency : (material.number('Opacity') ?? 1);
  const shininess = material.number('Shininess') ?? material.number('ShininessExponent');
  return {
    baseColor: material.vector('Diffuse') ?? material.vector('DiffuseColor'),
    emissionColor: material.vector('EmissiveColor') ?? material.vector('Emissive'),
    emissionFactor: material.number('EmissiveFactor'),
    opacity,
    bumpStrength: material.number('BumpFactor'),
    isLinear: isFromBlender,
    namesItsAlpha: isFromBlender,
    roughness:
      isFromBlender && shininess !== undefined ? Math.max(1 - Math.sqrt(Math.abs(shininess)) / 10, 0) : undefined,
    metalness: isFromBlender ? material.number('ReflectionFactor') : undefined,
  };
}

/** Standard Surface, OpenPBR and Stingray from Maya, and Physical, OpenPBR, PBR and glTF from Max. */
export function physicalValues(own: OwnSettings): PhongValues | undefined {
  const color = own.color('|basecolor');
  if (!color) return undefined;
  const weight = own.number('|base', '|baseweight') ?? 1;
  const roughness = own.number('|specularroughness', '|roughness', '|glossiness');
  const coverage = own.numbers('|opacity', '|geometryopacity') ?? [1];
  const transmission =
    own.number('|enabletransmission') === 0 ? 0 : own.number('|transmission', '|transmissionweight', '|transparency');
  // Maya's OpenPBR has no weight, and is dark at a luminance of 0.
  const glow =
    own.number('|emission', '|emissionweight', '|emissiveintensity') ??
    Math.sign(own.number('|emissionluminance') ?? 1);
  return {
    baseColor: color.map((channel) => channel * weight),
    emissionColor: own.color('|emissioncolor', '|emitcolor', '|emissive'),
    emissionFactor: glow,
    opacity: (coverage.reduce((sum, channel) => sum + channel) / coverage.length) * opacityOfGlass(transmission ?? 0),
    // Maya leaves its factor at 0 unless a bump node sets it.
    bumpStrength: own.number('|bumpmapamt', '|normal') ?? (own.number('|normalcamerafactor') || undefined),
    isLinear: true,
    roughness: roughness !== undefined && own.isGlossiness ? 1 - roughness : roughness,
    metalness: own.number('|metalness', '|basemetalness', '|metallic'),
  };
}
