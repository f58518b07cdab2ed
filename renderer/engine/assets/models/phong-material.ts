import { srgbToLinear } from '#shared/color';
import type { MapName } from '#shared/shader/standard-inputs';
import { holding, type SourceMap, type SourceMaterial } from './source-material';

export interface PhongValues {
  /** As the file has them. */
  baseColor?: number[];
  emissionColor?: number[];
  /** Blender writes linear colours. Other programs write what their colour pickers show. */
  isLinear?: boolean;
  /** Multiplies the linear emission colour. */
  emissionFactor?: number;
  opacity: number;
  /** Blender names the colour map again wherever its alpha counts, so any other alpha is packed data. */
  namesItsAlpha?: boolean;
  /** Of the normal or bump map. */
  bumpStrength?: number;
  roughness?: number;
  metalness?: number;
}

/** `normalMap` takes bump maps too, unless it says what it `holds`. */
export type PhongMaps = Partial<
  Record<MapName | 'transparencyMap' | 'roughnessMap' | 'glossinessMap' | 'metalnessMap', SourceMap>
>;

/** Applies the conventions that OBJ and FBX exporters share. */
export function fromPhong(name: string, written: PhongValues, writtenMaps: PhongMaps): SourceMaterial {
  const { opacityMap, transparencyMap, roughnessMap, glossinessMap, metalnessMap, ...maps } = writtenMaps;
  const { albedoMap, emissionMap, normalMap } = maps;
  const { opacity, emissionFactor = 1 } = written;
  const mask = holding('opacity', opacityMap) ?? holding('transparency', transparencyMap);
  const roughness = holding('roughness', roughnessMap) ?? holding('glossiness', glossinessMap);
  const colorsBy = (toLinear: (channel: number) => number): SourceMaterial['values'] => ({
    // A map replaces its colour: exporters leave grey or black there.
    baseColor: albedoMap ? undefined : written.baseColor?.map(toLinear),
    emissionColor: emissionMap ? '#ffffff' : written.emissionColor?.map((one) => toLinear(one) * emissionFactor),
  });
  const finish = { roughness: roughness && 1, metalness: metalnessMap && 1 };
  return {
    name,
    maps: {
      ...maps,
      normalMap: holding(normalMap?.holds ?? 'bump', normalMap),
      // The colour map named again for opacity means its alpha channel, which counts already.
      opacityMap: mask?.image === albedoMap?.image && (mask?.channel ?? 'a') === 'a' ? undefined : mask,
      roughnessMetalnessMap: roughness
        ? { ...roughness, metalness: metalnessMap }
        : (holding('metalness', metalnessMap) ?? maps.roughnessMetalnessMap),
    },
    values: {
      ...colorsBy(written.isLinear ? Number : srgbToLinear),
      opacity,
      // Neither format has sidedness, and modelling programs show both sides.
      doubleSided: true,
      alphaMode: opacity < 1 ? 'blend' : mask ? 'cutout' : 'opaque',
      normalStrength: written.bumpStrength,
      roughness: finish.roughness ?? written.roughness,
      metalness: finish.metalness ?? written.metalness,
    },
    impliesAlphaMode: Boolean(mask) || !written.namesItsAlpha,
    formerValues: { ...colorsBy(srgbToLinear), ...finish },
  };
}
