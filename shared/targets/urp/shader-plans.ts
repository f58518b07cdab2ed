import { MAX_LIGHTS } from '../../document/project';
import { passUniform, type ShaderDefinition } from '../../shader/definition';
import headFormula from '../../shader/glsl/head-formula.glsl?raw';
import sky from '../../shader/glsl/sky.glsl?raw';
import { namesIn, type HostPart } from '../../shader/host-api';
import { readShader } from '../../shader/reflect';
import { coveringVariants } from '../../shader/switches';
import type { Needs } from '../../shader/variant';
import { asksForHead } from '../heads';
import { EXTRA_UVS_MARK } from '../scene';
import { COMMON_CODE, slotCode, SURFACE_CODE, shotCodeFor, varyingCode } from '../translate/host-code';
import { translate } from '../translate/translate';
import head from './code/head.glsl?raw';
import lights from './code/lights.glsl?raw';
import meshEntries from './code/mesh-entries.glsl?raw';
import opaqueColor from './code/opaque-color.glsl?raw';
import postEntries from './code/post-entries.glsl?raw';
import sceneGeometry from './code/scene.glsl?raw';
import skyStages from './code/sky.hlsl?raw';
import { HLSL } from './hlsl/dialect';
import { spell } from './hlsl/names';
import type { ShaderPlan } from './shader-lab';

export const INCLUDES = { host: 'CeladonHost.hlsl', mesh: 'CeladonPasses.hlsl', post: 'CeladonEffect.hlsl' };
export const LIGHT_MODES = { outline: 'SRPDefaultUnlit', shadow: 'ShadowCaster' };

const include = (part: keyof typeof INCLUDES): string => `#include "${INCLUDES[part]}"`;
const stages = (vertex: string, fragment: string): string[] => [
  `#pragma vertex ${vertex}`,
  `#pragma fragment ${fragment}`,
];
const INSTANCING = '#pragma multi_compile_instancing';
const OCTAHEDRAL_NORMALS = '#pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT';
const LIGHTING = [
  '#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN',
  '#pragma multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS',
  '#pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS',
  '#pragma multi_compile_fragment _ _SHADOWS_SOFT _SHADOWS_SOFT_LOW _SHADOWS_SOFT_MEDIUM _SHADOWS_SOFT_HIGH',
  '#if UNITY_VERSION >= 60010000',
  '#pragma multi_compile _ _CLUSTER_LIGHT_LOOP',
  '#else',
  '#pragma multi_compile _ _FORWARD_PLUS',
  '#endif',
];
/** What code/mesh-passes.hlsl calls. */
const MESH_ENTRIES = 'unit unfold turnNormal hasHull mark place surfaceAt color coverage'.split(' ');
const STATE =
  'cull depthTest depthWrite blend source target sourceAlpha targetAlpha depthOffset passesLamps alphaToMask'.split(
    ' ',
  );

const SKY = readShader('Sky.glsl', {
  libraryFolder: '',
  readText: () => "// The studio's sky, as a skybox.\nvec4 post(vec2 uv) { return vec4(0.0); }",
});

export function materialPlan(shader: ShaderDefinition, rampStops: number): ShaderPlan {
  const variants = coveringVariants(shader);
  const shapesCoverage = variants.some((variant) => variant.discards || variant.state.blend === 'alpha');
  const translation = translate(shader, HLSL, {
    entries: [...MESH_ENTRIES.map((name) => `celadon_${name}`), 'hull'],
    fixed: {
      ADDITIONAL_LIGHTS: MAX_LIGHTS,
      CELADON_SHAPES_COVERAGE: shapesCoverage,
      CELADON_PLAIN_HULL: shader.hasPlainHull,
    },
    switches: ['CELADON_TANGENTS', 'CELADON_CUTOUT'],
    rampStops,
    before: [
      ...['COLORS', 'AXES', 'MORE_UVS', 'FACING celadon_facing', 'USES_ALPHA celadon_usesAlpha'].map(
        (one) => `#define CELADON_${one}`,
      ),
      'uniform float celadon_facing;\nuniform bool celadon_usesAlpha;\nuniform int celadon_blend;\n',
      ...[COMMON_CODE, shotCodeFor(shader), varyingCode(''), slotCode(shader), SURFACE_CODE, lights, sky],
      ...(asksForHead(shader) ? [headFormula, head] : []),
      reads(shader, 'sceneColor') ? opaqueColor : '',
      reads(shader, 'sceneGeometry') ? sceneGeometry : '',
    ].join('\n'),
    after: meshEntries,
  });

  const hull = translation.entries.hull;
  const outlineKeyword = /^defined\((\w+)\)$/.exec(hull?.test ?? '')?.[1];
  const normals = reads(shader, 'sceneGeometry') ? [OCTAHEDRAL_NORMALS] : [];
  const isLit = (entry: string): boolean => variants.some((variant) => asks(variant.needs(entry), 'lights'));
  const shading = (entry: string): string[] => [INSTANCING, ...(isLit(entry) ? LIGHTING : []), ...normals];
  const cull = 'Cull [_Celadon_Cull]';
  const alphaToMask = 'AlphaToMask [_Celadon_AlphaToMask]';
  const outline = {
    ...{ name: 'Outline', lightMode: LIGHT_MODES.outline, state: ['Cull Front', alphaToMask] },
    pragmas: [...stages('OutlineVertex', 'OutlineFragment'), ...shading('shadeHull')],
  };
  return {
    ...{ shader, translation, rampStops, alsoReads: STATE.map((name) => `celadon_${name}`) },
    head: [include('host'), `#define CELADON_MESH_MARK ${EXTRA_UVS_MARK}`],
    tail: [include('mesh')],
    tags: { RenderType: 'Opaque', ...(outlineKeyword && { OutlineKeyword: outlineKeyword }) },
    passes: [
      {
        // Unlike `UniversalForward`, the deferred renderer draws it too.
        ...{ name: 'Forward', lightMode: 'UniversalForwardOnly' },
        state: [
          'Blend [_Celadon_Source] [_Celadon_Target], [_Celadon_SourceAlpha] [_Celadon_TargetAlpha]',
          ...['ZTest [_Celadon_DepthTest]', 'ZWrite [_Celadon_DepthWrite]', cull, alphaToMask],
        ],
        pragmas: [...stages('SurfaceVertex', 'ForwardFragment'), ...shading('shade')],
      },
      ...(hull ? [outline] : []),
      {
        ...{ name: 'ShadowCaster', lightMode: LIGHT_MODES.shadow, state: ['ColorMask 0', 'Cull Off'] },
        pragmas: [
          ...stages('ShadowVertex', 'ShadowFragment'),
          INSTANCING,
          '#pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW',
        ],
      },
      {
        ...{ name: 'DepthOnly', lightMode: 'DepthOnly', state: ['ColorMask R', cull] },
        pragmas: [...stages('SurfaceVertex', 'DepthFragment'), INSTANCING],
      },
      {
        ...{ name: 'DepthNormals', lightMode: 'DepthNormals', state: [cull] },
        pragmas: [...stages('SurfaceVertex', 'DepthNormalsFragment'), INSTANCING, OCTAHEDRAL_NORMALS],
      },
    ],
  };
}

/** `post` is pass 0, which is the one that URP's own Full Screen Pass runs. */
export function effectPlan(shader: ShaderDefinition, rampStops: number): ShaderPlan {
  const earlier = [...new Map(shader.passes.map((pass) => [pass.name, pass])).values()];
  const translation = translate(shader, HLSL, {
    entries: ['celadon_post', ...earlier.map(({ name }) => name)],
    switches: ['CELADON_MASKED'],
    rampStops,
    before: [COMMON_CODE, shotCodeFor(shader), slotCode(shader), sceneGeometry].join('\n'),
    after: postEntries,
  });
  const steps = ['celadon_post', ...earlier.map(({ name }) => name)].map((name, index) => ({
    name: index === 0 ? 'Effect' : name,
    fragment: index === 0 ? 'EffectFragment' : `Pass${index}Fragment`,
    entry: translation.entries[name]!,
  }));
  const tail = steps.flatMap(({ fragment, entry: { name, test } }) => {
    const result = `  return ${name}(CeladonBeginEffect(input));`;
    const body = test === '1' ? [result] : [`#if ${test}`, result, '#else', '  return float4(0, 0, 0, 0);', '#endif'];
    return [`float4 ${fragment}(Varyings input) : SV_Target {`, ...body, '}'];
  });
  const sizes = earlier.map((pass, at) => [
    `Pass${at + 1}`,
    `${spell(passUniform(pass), 'uniform')} ${pass.scale} ${pass.height ?? 0}`,
  ]);
  return {
    ...{ shader, translation, rampStops, alsoReads: [], head: [include('host'), include('post')], tail },
    tags: { ReadsGeometry: reads(shader, 'sceneGeometry') ? 'True' : 'False', ...Object.fromEntries(sizes) },
    passes: steps.map(({ name, fragment }) => ({
      name,
      state: ['ZTest Always', 'ZWrite Off', 'Cull Off'],
      pragmas: [...stages('Vert', fragment), OCTAHEDRAL_NORMALS],
    })),
  };
}

export function skyPlan(): ShaderPlan {
  const translation = translate(SKY, HLSL, { entries: ['skyColor'], before: [COMMON_CODE, sky].join('\n') });
  return {
    ...{ shader: SKY, translation, rampStops: 1, alsoReads: [], head: [include('host')], tail: [skyStages] },
    tags: { Queue: 'Background', RenderType: 'Background', PreviewType: 'Skybox' },
    passes: [{ name: 'Sky', state: ['ZWrite Off', 'Cull Off'], pragmas: stages('SkyVertex', 'SkyFragment') }],
  };
}

function reads(shader: ShaderDefinition, part: 'sceneColor' | 'sceneGeometry'): boolean {
  return coveringVariants(shader).some((variant) => variant.needsToCompile[part]);
}

function asks({ hostNames }: Needs, part: HostPart): boolean {
  return namesIn(part).some((name) => hostNames.has(name));
}
