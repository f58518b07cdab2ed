import { POST_LAYERS } from '../../document/project';
import type { Value } from '../../document/values';
import { STATE_CHOICES, type Parameter } from '../../shader/definition';
import { STANDARD_INPUTS, type MapName } from '../../shader/standard-inputs';
import { headVectors } from '../heads';
import type { ExportedEffect, ExportedMaterial, ExportedScene, ExportedShaderUse, ExportedSlot } from '../scene';
import { hasSmoothCutout } from '../transparency-losses';
import { depthAlong, targetDepthOf } from '../target-depth';

/** A material, an effect or the sky, in its scene. */
export interface Filling {
  scene: ExportedScene;
  use: Pick<ExportedShaderUse, 'name' | 'values' | 'slots' | 'switches'> & Partial<ExportedMaterial & ExportedEffect>;
}

/** A parameter, and where a material gets its value. */
export interface Source extends Parameter {
  isHidden?: boolean;
  /** Of a texture: it has no tiling, UV set or channel. */
  isPlain?: boolean;
  /** Numbers to go with an enum's options, where they are not 0, 1, 2… */
  numbers?: number[];
  valueIn(filling: Filling): Value | ExportedSlot | undefined;
}

const NO_IMAGE = { file: null };
const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1];

/** Unity's `BlendMode` for the colour's source and target, then the alpha's. Shaders write premultiplied colour. */
const BLEND_FACTORS = { off: [1, 0, 1, 0], alpha: [1, 10, 1, 10], additive: [1, 1, 1, 10], multiply: [2, 0, 0, 1] };

function host(
  group: string,
  name: string,
  kind: Parameter['kind'],
  label: string,
  initial: Value,
  valueIn: Source['valueIn'],
  more: Partial<Source> = {},
): Source {
  const components = Array.isArray(initial) ? initial.length : undefined;
  return {
    name: `celadon_${name}`,
    kind,
    label,
    default: initial,
    group,
    components,
    isHidden: !label,
    valueIn,
    ...more,
  };
}

const standard = STANDARD_INPUTS.map((input): Source => ({
  ...input,
  name: `celadon_${input.name}`,
  group: 'Surface',
  isHidden: input.name === 'flipMaps',
  valueIn({ use }) {
    if (input.name === 'depthOffset') return use.state!.depthOffset;
    return use.maps![input.name as MapName] ?? use.inputs![input.name];
  },
}));

/** By the name of the uniform, or the switch, in the adapter's GLSL. They appear in the inspector in this order. */
export const HOST_SOURCES: Source[] = [
  host('Role', '', 'keyword', 'Foreground', true, ({ use }) => use.role === 'foreground', { name: 'FOREGROUND' }),
  ...standard,
  host('Surface', 'rawOcclusionMap', 'dataTexture', '', NO_IMAGE, ({ use }) => use.rawOcclusionMap, { isPlain: true }),
  host('Surface', '', 'keyword', 'Cutout', false, ({ use }) => use.inputs!.alphaMode === 'cutout', {
    name: 'CELADON_CUTOUT',
  }),
  host('Surface', '', 'keyword', "Use the mesh's tangents", false, ({ use }) => use.mesh!.tangents, {
    name: 'CELADON_TANGENTS',
    tooltip: 'Otherwise they are derived from the UVs.',
  }),
  host('Surface', 'usesAlpha', 'bool', 'Use alpha', false, ({ use }) => use.usesAlpha),

  host('Drawing', 'cull', 'enum', 'Cull', 'back', ({ use }) => use.state!.cull, {
    options: [...STATE_CHOICES.cull],
    numbers: [2, 1, 0],
  }),
  host('Drawing', 'depthTest', 'enum', 'Depth test', 'on', ({ use }) => use.state!.depthTest, {
    options: ['on', 'off'],
    numbers: [4, 8],
  }),
  host('Drawing', 'depthWrite', 'bool', 'Depth write', true, ({ use }) => use.state!.depthWrite === 'on'),
  host('Drawing', 'receivesShadows', 'bool', 'Receive shadows', true, ({ use }) => !use.receivesNoShadow),
  host('Drawing', 'passesLamps', 'bool', "Let lamps' light through", false, ({ use }) => Boolean(use.passesLamps)),
  host(
    'Drawing',
    'alphaToMask',
    'bool',
    'Smooth cutout',
    false,
    ({ use }) => hasSmoothCutout(use.inputs!) && !use.isLate,
    {
      tooltip: 'For solid cutouts. It needs MSAA.',
    },
  ),
  host('Drawing', 'blend', 'enum', '', 'off', ({ use }) => use.state!.blend, { options: [...STATE_CHOICES.blend] }),
  ...['source', 'target', 'sourceAlpha', 'targetAlpha'].map((name, at) =>
    host('Drawing', name, 'float', '', BLEND_FACTORS.off[at], ({ use }) => BLEND_FACTORS[use.state!.blend][at]),
  ),

  host('Layers', '', 'keyword', 'Keep to the layer', false, ({ use }) => use.switches.CELADON_MASKED === true, {
    name: 'CELADON_MASKED',
  }),
  host('Layers', 'layers', 'enum', 'Layer', 'all', ({ use }) => use.layers, { options: [...POST_LAYERS] }),

  host('Scene', 'sky', 'colorTexture', 'Sky panorama', NO_IMAGE, ({ scene }) => skySlot(scene), { isPlain: true }),
  host('Scene', 'skyTint', 'color', 'Sky light', [0.2, 0.2, 0.2], ({ scene }) => scene.sky.tint),
  host('Scene', 'skyShown', 'color', 'Sky as seen', [1, 1, 1], ({ scene: { sky } }) =>
    sky.image ? [1, 1, 1] : sky.tint,
  ),
  host('Scene', 'skyTurn', 'float', 'Sky rotation in turns', 0, ({ scene }) => scene.sky.rotation / 360),
  host('Scene', 'modelRadius', 'float', 'Model radius', 1, ({ use, scene }) => use.modelRadius ?? scene.bounds.radius),
  host('Scene', 'targetDepth', 'float', 'Distance to the subject', 1, ({ scene }) => targetDepthOf(scene)),
  ...Object.entries(headVectors()).map(([name, initial]) =>
    host('Scene', name, 'vector', '', initial, ({ use }) => headVectors(use.head)[name]),
  ),
  host('Scene', 'sceneSphere', 'vector', '', [0, 0, 0, 1], ({ scene: { bounds } }) => [
    ...bounds.center,
    bounds.radius,
  ]),
  host('Scene', 'depthAround', 'vector', '', [-1, 1], ({ scene }) => depthAround(scene)),
];

/** The depth range as distances from the scene's middle, so that it follows a camera that moves. */
function depthAround(scene: ExportedScene): number[] {
  const toMiddle = scene.bounds.center.map((part, axis) => part - scene.camera.position[axis]);
  return scene.depthRange.map((depth) => depth - depthAlong(scene, toMiddle));
}

function skySlot({ sky: { image } }: ExportedScene): ExportedSlot | undefined {
  if (!image) return undefined;
  return { image, wrapU: 'repeat', wrapV: 'clamp', filter: 'linear', uvSet: 0, transform: IDENTITY, channel: 'rgba' };
}
