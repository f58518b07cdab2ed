import type { Texture } from 'three';
import type { PostEffect } from '#shared/document/project';
import type { Values } from '#shared/document/values';
import { isTextureKind, type Parameter } from '#shared/shader/definition';
import { mtoonMapOf } from '#shared/shader/model-defaults';
import { mappingUniform } from '#shared/shader/slots';
import { STANDARD_INPUTS } from '#shared/shader/standard-inputs';
import { filled } from '#shared/shader/switches';
import type { WithShaderKey } from '#shared/targets/gathered';
import type { ExportedEffect, ExportedMaterial, ExportedShaderUse } from '#shared/targets/scene';
import { passesLamps } from '../passes/lamp-shadow';
import type { Batch } from '../shading/batch';
import type { ValuedShader } from '../shading/shaded-material';
import type { Mapping } from '../shading/slots';
import { drawsHull } from '../shading/surface';
import type { AssetKeys } from './asset-keys';
import { restingHeadOf } from './gather-heads';
import type { GatheredImages } from './gather-images';

export interface Named {
  name: string;
  label: string;
}

export interface Collectors {
  images: GatheredImages;
  keys: AssetKeys;
  /** Leaves out the images that only a shader reads, apart from MToon's own. */
  modelsOnly?: boolean;
}

/** `batches` share a material and a role, and differ in their kind of mesh. */
export function gatherMaterial(batches: Batch[], named: Named, to: Collectors): WithShaderKey<ExportedMaterial> {
  const [{ material, setup }] = batches;
  const { inputs, state, drawOrder, depthOffset, usesAlpha, isLate } = material;
  const user = (slot: string): { name: string; file: string } => ({
    name: `${named.name} ${slot}`,
    file: setup.modelFile,
  });
  const maps = Object.entries(inputs.maps).map(([slot, { texture, mapping }]) => [
    slot,
    to.images.slotOf(texture, user(slot.replace(/Map$/, '')), mapping),
  ]);
  const occlusion =
    !to.modelsOnly && material.variant.needs().fields.has('rawOcclusion') ? inputs.maps.occlusionMap : undefined;
  const meshes = batches.map((batch) => batch.setup.mesh);
  return {
    ...gatherUse(material.bound, named, setup.modelFile, to),
    switches: material.code.switches,
    role: setup.role,
    inputs: withoutTextures(STANDARD_INPUTS, inputs.values),
    maps: Object.fromEntries(maps),
    rawOcclusionMap: occlusion && to.images.slotOf(occlusion.raw(), user('occlusion'), occlusion.mapping),
    state: { ...state, drawOrder, depthOffset },
    usesAlpha,
    isLate,
    receivesNoShadow: !setup.receivesShadows,
    passesLamps: passesLamps(material),
    hasHull: drawsHull(material),
    modelRadius: setup.modelRadius,
    head: restingHeadOf(batches[0]),
    mesh: {
      skinned: meshes.some(({ skinned }) => skinned),
      eightBones: meshes.some(({ eightBones }) => eightBones),
      morphed: meshes.some(({ morphTargets }) => morphTargets > 0),
      colors: meshes.some(({ colors }) => colors),
      tangents: meshes.some(({ tangents }) => tangents),
    },
  };
}

export function gatherEffect(
  { layers, placement }: PostEffect,
  bound: ValuedShader,
  named: Named,
  to: Collectors,
): WithShaderKey<ExportedEffect> {
  return { ...gatherUse(bound, named, bound.shader.path, to), layers, placement: placement ?? bound.shader.placement };
}

function gatherUse(
  { shader, switches, uniforms, values }: ValuedShader,
  named: Named,
  file: string,
  { images, keys, modelsOnly }: Collectors,
): WithShaderKey<ExportedShaderUse> {
  const fitted = shader.mtoon.flatMap(({ terms }) => Object.values(terms).flat());
  const slots = shader.parameters
    .filter((parameter) => !modelsOnly || mtoonMapOf(parameter) || fitted.includes(parameter.name))
    .filter(({ name, kind }) => isTextureKind(kind) && switches[filled(name)])
    .map(({ name, isFaceShadow: keepsDepth }) => {
      const mapping = uniforms[mappingUniform(name)] as Mapping | undefined;
      return [
        name,
        images.slotOf(uniforms[name] as Texture, { name: `${named.name} ${name}`, file, keepsDepth }, mapping),
      ];
    });
  return {
    ...named,
    shader: keys.keyOf(shader, () => shader),
    switches,
    values: withoutTextures(shader.parameters, values),
    slots: Object.fromEntries(slots),
  };
}

export function withoutTextures(parameters: Parameter[], values: Values): Values {
  return Object.fromEntries(
    parameters.flatMap(({ name, kind }) => (isTextureKind(kind) ? [] : [[name, values[name]]])),
  );
}
