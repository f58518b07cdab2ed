// One pass of one material: its .gdshader, and the values of that shader's uniforms.
import { MAX_LIGHTS } from '../../document/project';
import { MAX_RAMP_STOPS, type Ramp } from '../../document/values';
import { FileError } from '../../problem';
import { isTextureKind, type Parameter } from '../../shader/definition';
import { MOVE_SHADOW, MOVE_UV, RAMP_STOPS } from '../../shader/host-api';
import { STANDARD_INPUTS, type InputName, type MapName } from '../../shader/standard-inputs';
import { variantOf } from '../../shader/variant';
import { asksForHead } from '../heads';
import { present } from '../present';
import type { ExportedMaterial, ExportedSlot } from '../scene';
import type { Translation } from '../translate/translate';
import { GODOT } from './dialect';
import { joined, lookCodeOf } from './look-code';
import { markOf } from './marks';
import type { MaterialPass } from './material-passes';
import { mappingUniform, plainUniform, rampUniform, samplerUniform, uniformsCode, type Uniform } from './uniforms';

export interface PassShader {
  look: string;
  /** Given the path that `look` is written to, from the shader's own folder. */
  text(lookPath: string): string;
  uniforms: Uniform[];
}

/** The standard inputs that the shaders read, other than the maps. */
const SURFACE_VALUES: InputName[] = [
  'baseColor',
  'vertexTint',
  'normalStrength',
  'occlusionStrength',
  'emissionColor',
  'emissionStrength',
  'roughness',
  'metalness',
  'opacity',
  'alphaCutoff',
  'depthOffset',
];
const TYPES: Record<string, string> = { color: 'vec3', bool: 'bool', float: 'float' };
const RAMP_CAPACITIES = [3, 6, MAX_RAMP_STOPS];

export function shaderOf(exported: ExportedMaterial, pass: MaterialPass): PassShader {
  // The code is written for any number of lamps, since the game may have more than the scene.
  const material = { ...exported, switches: { ...exported.switches, ADDITIONAL_LIGHTS: MAX_LIGHTS } };
  const { shader, values } = material;
  const stops = shader.parameters.map(({ kind, name }) => (kind === 'ramp' ? (values[name] as Ramp).stops.length : 0));
  const rampStops = RAMP_CAPACITIES.find((capacity) => capacity >= Math.max(...stops))!;
  const { translation, head, text: look } = lookCodeOf(shader, pass.entry, rampStops);
  const [surface, own] = [surfaceUniforms(material), lookUniforms(material, translation, rampStops)];

  const keywords = [...new Set(['FOREGROUND', ...translation.switches])].filter((name) => exported.switches[name]);
  const define = (name: string): string => `#define ${name}`;
  const forHead = (name: string): string => (asksForHead(shader) ? `#include "celadon/${name}.gdshaderinc"` : '');
  const text = (lookPath: string): string =>
    `${joined([
      `shader_type spatial;\nrender_mode ${[...pass.modes, 'skip_vertex_transform'].join(', ')};`,
      keywords.map((name) => define(GODOT.switchName(name))).join('\n'),
      [
        ...[...hostSwitches(material, pass), `MARK ${markOf(material)}`].map((name) => `CELADON_${name}`),
        `${RAMP_STOPS} ${rampStops}`,
      ]
        .map(define)
        .join('\n'),
      ['#include "celadon/types.gdshaderinc"', forHead('head_type'), head, '#include "celadon/host.gdshaderinc"']
        .filter(Boolean)
        .join('\n'),
      forHead('head'),
      uniformsCode(surface),
      '#include "celadon/surface.gdshaderinc"',
      uniformsCode(own),
      `#include "${lookPath}"\n#include "celadon/stages.gdshaderinc"`,
    ])}\n`;
  return { look, text, uniforms: [...surface, ...own] };
}

function hostSwitches(material: ExportedMaterial, pass: MaterialPass): string[] {
  const { shader, switches, inputs, mesh, state, slots } = material;
  const variant = variantOf(shader, switches);
  const needs = variant.needs(pass.entry ?? 'displace');
  const maps = mapsOf(material);
  const all = {
    DISPLACE: variant.functions.has('displace'),
    MOVES_UV: variant.functions.has(MOVE_UV),
    MOVES_SHADOW: pass.entry === 'shade' && variant.functions.has(MOVE_SHADOW),
    USES_ALPHA: material.usesAlpha,
    CUTOUT: inputs.alphaMode === 'cutout',
    NO_INK: inputs.inkWeight === 0,
    DEPTH_OFFSET: state.depthOffset !== 0,
    TANGENTS: mesh.tangents,
    FLIPS_GREEN: (mesh.tangents && inputs.flipMaps === true) !== (inputs.flipNormalGreen === true),
    AXES: needs.fields.has('objectAxes'),
    MORE_UVS: Object.values({ ...slots, ...maps }).some(({ uvSet }) => uvSet > 1),
    FOLLOWS_HEAD: variant.needs().head,
    READS_SCENE_COLOR: needs.sceneColor,
    READS_SCENE_GEOMETRY: needs.sceneGeometry,
  };
  return [...pass.switches, ...present(all), ...Object.keys(maps)];
}

function mapsOf({ maps, rawOcclusionMap }: ExportedMaterial): Record<string, ExportedSlot> {
  return { ...maps, ...(rawOcclusionMap && { rawOcclusionMap }) };
}

function surfaceUniforms(material: ExportedMaterial): Uniform[] {
  const values = { ...material.inputs, depthOffset: material.state.depthOffset } as ExportedMaterial['inputs'];
  const raw: Parameter = { name: 'rawOcclusionMap', kind: 'dataTexture', label: 'Before the AO cleaner', default: 0 };
  return [...STANDARD_INPUTS, raw].flatMap((input: Parameter) => {
    const [parameter, name] = [{ ...input, group: 'Surface' }, `surface_${input.name}`];
    const slot = mapsOf(material)[input.name as MapName];
    if (slot) return [samplerUniform(parameter, name, slot), mappingUniform(parameter, name, slot)];
    const isRead = SURFACE_VALUES.includes(input.name as InputName);
    return isRead ? plainUniform(parameter, name, TYPES[input.kind], values[input.name]) : [];
  });
}

function lookUniforms(material: ExportedMaterial, { inputs, code }: Translation, rampStops: number): Uniform[] {
  const { shader, switches, values, slots } = material;
  const declared = variantOf(shader, switches).parameters;
  const reached = inputs.filter(({ variable }) => variable.owner === 'file' && variable.storage === 'uniform');
  const stray = reached.find(({ variable }) => !variable.parameter)?.variable.name;
  if (stray) {
    const { file, line } = shader.origins[shader.lines.findIndex((text) => text.match(/\w+/g)?.includes(stray))];
    throw new FileError(file, `the uniform "${stray}" has no control, and cannot be written for Godot`, line);
  }

  return shader.parameters.flatMap((parameter) => {
    const input = reached.find(({ variable }) => variable.name === parameter.name);
    if (!input || !declared.has(parameter.name)) return [];
    const [{ name, variable }, value, slot] = [input, values[parameter.name], slots[parameter.name]];
    if (parameter.kind === 'ramp') return rampUniform(parameter, name, value as Ramp, rampStops);
    if (!isTextureKind(parameter.kind)) return plainUniform(parameter, name, variable.type.name, value);
    const isMapped = code.includes(`sampleSlot_${name}(`);
    return [samplerUniform(parameter, name, slot), ...(isMapped ? [mappingUniform(parameter, name, slot)] : [])];
  });
}
