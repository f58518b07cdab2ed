import { passUniform } from '#shared/shader/definition';
import { MOVE_UV, VEIL } from '#shared/shader/host-api';
import { shotFunctions, shotsCalledBy, shotUniforms } from '#shared/shader/shot-code';
import { StageSource } from '#shared/shader/stage-source';
import type { MapName } from '#shared/shader/standard-inputs';
import type { Defines } from '#shared/shader/syntax/preprocess';
import { variantOf, type Needs, type Variant } from '#shared/shader/variant';
import { veilCode } from '#shared/shader/veil';
import meshFragment from '../glsl/mesh-fragment.glsl?raw';
import meshVertex from '../glsl/mesh-vertex.glsl?raw';
import passMain from '../glsl/pass-main.glsl?raw';
import postMain from '../../../shared/shader/glsl/post-main.glsl?raw';
import post from '../glsl/post.glsl?raw';
import screenVertex from '../glsl/screen-vertex.glsl?raw';
import veilMain from '../glsl/veil.glsl?raw';
import surface from '../../../shared/shader/glsl/surface.glsl?raw';
import varyings from '../../../shared/shader/glsl/varyings.glsl?raw';
import type { MeshFeatures } from '../assets/models/mesh-features';
import { HOST_CODE, slotCode } from './host-code';
import { LEAST_RAMP_CAPACITY, type BoundShader } from './uniforms';

export type { Defines };

/** The part of a user's file that goes into one stage. */
export interface UserCode extends Pick<BoundShader, 'shader' | 'switches' | 'rampStops'> {
  subShader?: number;
}

/** `index` tells its names from those of the stack's other veils. */
export interface VeilCode extends UserCode {
  index: number;
}

/** Everything that decides a program's text, and nothing else. */
export type Recipe = MeshRecipe | PostRecipe;

export interface MeshRecipe {
  mesh: MeshFeatures;
  /** The UV set of each standard map that is sampled. */
  maps: Partial<Record<MapName, number>>;
  veils?: VeilCode[];
  vertex?: UserCode;
  fragment?: UserCode;
  /** The fragment code's slots that hold the albedo map, laid out the same way on the first UV set. */
  albedoSlots?: string[];
  defines: Defines;
}

export interface PostRecipe {
  fragment: UserCode;
  /** The name of one of the file's passes. Without it, the program is that of `post`. */
  pass?: string;
  defines: Defines;
}

export interface Stages {
  vertex: StageSource;
  fragment: StageSource;
}

export function userCode({ shader, switches, rampStops }: BoundShader, subShader?: number): UserCode {
  return { shader, switches, rampStops, subShader };
}

export function variantFor({ shader, switches, subShader }: UserCode): Variant {
  return variantOf(shader, switches, subShader);
}

/** Stands before each of a veil's names, those of its uniforms included. A last `_` could make the reserved `__`. */
export function veilPrefix(index: number): string {
  return `celadon_veil${index}x`;
}

export function assemble(recipe: Recipe): Stages {
  return 'mesh' in recipe ? assembleMesh(recipe) : assemblePost(recipe);
}

/** For the host's own full-screen shaders that need the camera, the sky and the shadow. */
export function withSceneAccess(code: string, shadows: boolean): string {
  const defines = { CELADON_RAMP_STOPS: 1, ADDITIONAL_LIGHTS: 0, CELADON_SHADOWS: shadows };
  return [defineLines(defines), HOST_CODE.common, HOST_CODE.lights, code].join('\n');
}

function assembleMesh({ mesh, maps, veils, vertex, fragment, albedoSlots, defines }: MeshRecipe): Stages {
  const uvAttribute = (set: number): string => `celadon_in_uv${mesh.uvSets.includes(set) ? set : ''}`;
  const names = Object.keys(maps) as MapName[];
  const forEachMap = (line: (name: string, set: number) => string): string =>
    names.map((name) => line(`celadon_${name}`, maps[name]!)).join(' ');

  const needs = fragment && variantFor(fragment).needsToCompile;
  const countsLights = fragment && (needs?.lights || 'ADDITIONAL_LIGHTS' in variantFor(fragment).switches);
  const entries = defines.CELADON_HULL ? ['displace', 'hull'] : ['displace'];
  const vertexNeeds = vertex && variantFor(vertex).needs(...entries);
  const readsSlots = Boolean(needs?.slots.size || vertexNeeds?.slots.size);
  const movesUv = Boolean(fragment && variantFor(fragment).functions.has(MOVE_UV));
  const shared: Defines = {
    ADDITIONAL_LIGHTS: countsLights ? (fragment.switches.ADDITIONAL_LIGHTS ?? 0) : 0,
    CELADON_RAMP_STOPS: Math.max(vertex?.rampStops ?? LEAST_RAMP_CAPACITY, fragment?.rampStops ?? 0),
    CELADON_TANGENTS: mesh.tangents,
    CELADON_COLORS: mesh.colors,
    CELADON_INSTANCE_HEADS: mesh.instanced && Boolean(needs?.head || vertexNeeds?.head),
    CELADON_AXES: needs?.fields.has('objectAxes') ?? false,
    CELADON_MORE_UVS: readsSlots && mesh.uvSets.some((set) => set > 1) && `vec4(${uvAttribute(2)}, ${uvAttribute(3)})`,
    ...Object.fromEntries(names.map((name) => [`CELADON_${name}`, true])),
    ...defines,
  };
  const vertexDefines: Defines = {
    ...shared,
    CELADON_VARYING: 'out',
    CELADON_DISPLACE: Boolean(vertex && variantFor(vertex).functions.has('displace')),
    CELADON_INSTANCED: mesh.instanced,
    CELADON_SECOND_UV: uvAttribute(1),
    CELADON_WRITE_MAP_UVS: forEachMap(
      (name, set) => `${name}Uv = (${name}Transform * vec3(${uvAttribute(set)}, 1)).xy;`,
    ),
    USE_SKINNING: mesh.skinned,
    CELADON_EIGHT_BONES: mesh.eightBones,
    USE_MORPHTARGETS: mesh.morphTargets > 0,
    MORPHTARGETS_COUNT: mesh.morphTargets,
    MORPHTARGETS_TEXTURE_STRIDE: mesh.morphStride,
  };

  const vertexStage = new StageSource().addHostCode(
    [
      defineLines(vertexDefines),
      HOST_CODE.common,
      varyings,
      forEachMap((name) => `uniform mat3 ${name}Transform; out vec2 ${name}Uv;`),
      vertexNeeds?.head ? HOST_CODE.head : '',
    ].join('\n'),
  );
  if (vertex) {
    vertexStage
      .addHostCode(slotCode(vertex.shader, vertexNeeds!))
      .addUserCode(vertex.shader, variantFor(vertex).linesFor(...entries));
  }

  const fragmentStage = new StageSource().addHostCode(
    [
      defineLines({ ...shared, CELADON_VARYING: 'in', CELADON_MOVES_UV: movesUv }),
      HOST_CODE.common,
      varyings,
      forEachMap((name) => `uniform sampler2D ${name}; uniform vec4 ${name}Channel; in vec2 ${name}Uv;`),
      movesUv ? movedUvCode(maps) : albedoSlots?.length ? uvInPixel('albedoMap', 'celadon_uvs.xy') : '',
      HOST_CODE.lights,
      surface,
      needs?.head ? HOST_CODE.head : '',
      needs?.sceneColor ? HOST_CODE.sceneColor : '',
      needs?.sceneGeometry ? HOST_CODE.sceneGeometry : '',
    ].join('\n'),
  );
  if (fragment) addFragmentCode(fragmentStage, fragment, albedoSlots, veils);
  return { vertex: vertexStage.addHostCode(meshVertex), fragment: fragmentStage.addHostCode(meshFragment) };
}

/** The maps on the first UV set are read where mesh-fragment.glsl has moved it to, and not where the vertices say. */
function movedUvCode(maps: MeshRecipe['maps']): string {
  const moved = Object.entries(maps).flatMap(([name, set]) => (set === 0 ? uvInPixel(name, 'celadon_movedUv') : []));
  return ['vec2 celadon_movedUv;', ...moved].join('\n');
}

/** Has a standard map transform these coordinates for each pixel, in place of the vertex stage's result. */
function uvInPixel(map: string, uv: string): string {
  const name = `celadon_${map}`;
  return `uniform mat3 ${name}Transform;\n#define ${name}Uv (${name}Transform * vec3(${uv}, 1)).xy`;
}

function assemblePost({ fragment, pass, defines }: PostRecipe): Stages {
  const variant = variantFor(fragment);
  const passes = passDeclarations(variant, pass ?? 'post');
  const stage = new StageSource().addHostCode(
    [
      defineLines({ CELADON_RAMP_STOPS: fragment.rampStops, CELADON_ENTRY: pass ?? false, ...defines }),
      HOST_CODE.common,
      post,
      HOST_CODE.sceneColor,
      HOST_CODE.sceneGeometry,
      ...(passes.length > 0 || variant.needsToCompile.passes ? [HOST_CODE.passes, ...passes] : []),
    ].join('\n'),
  );
  addFragmentCode(stage, fragment);
  return {
    vertex: new StageSource().addHostCode(screenVertex),
    fragment: stage.addHostCode(pass ? passMain : postMain),
  };
}

/**
 * Only the passes that the entry reads are uniforms. ANGLE on Vulkan, and so SwiftShader, crashes on an unused uniform
 * that holds a sampler in a struct before a used one, so the rest are other names for the first.
 */
function passDeclarations(variant: Variant, entry: string): string[] {
  const names = variant.passes.map(passUniform);
  const read = names.filter((name) => variant.needs(entry).hostNames.has(name));
  const declared = read.length > 0 ? read : names.slice(0, 1);
  return names.map((name) => (declared.includes(name) ? `uniform Pass ${name};` : `#define ${name} ${declared[0]}`));
}

/** The switches come after the host's code, where a keyword's name can do no harm. */
function addFragmentCode(stage: StageSource, code: UserCode, albedoSlots?: string[], veils: VeilCode[] = []): void {
  const { switches, lines, needsToCompile } = variantFor(code);
  stage.addHostCode(shotUniforms(shotsCalledBy(needsToCompile, ...veils.map((veil) => variantFor(veil).needs(VEIL)))));
  if (veils.length > 0) addVeils(stage, veils, needsToCompile);
  stage
    .addHostCode(slotCode(code.shader, needsToCompile, albedoSlots))
    .addHostCode(shotFunctions(shotsCalledBy(needsToCompile)))
    .addHostCode(defineLines({ ...switches, ADDITIONAL_LIGHTS: false }))
    .addUserCode(code.shader, lines);
}

/** They come before the material's code, whose macros could change them. */
function addVeils(stage: StageSource, veils: VeilCode[], material: Needs): void {
  stage.addHostCode(veilMain);
  for (const veil of veils) {
    const { head, lines } = veilCode(variantFor(veil), veil.rampStops, veilPrefix(veil.index));
    stage.addHostCode(head).addUserCode(veil.shader, lines);
  }
  const calls = veils.map(({ index }) => `celadon_addVeil(${veilPrefix(index)}${VEIL}(s));`);
  stage.addHostCode(`void celadon_findVeils(Surface s) { celadon_veils = vec4(0.0); ${calls.join(' ')} }`);
  if (material.sceneColor) stage.addHostCode('#define sceneColor(uv) celadon_unveiled(sceneColor(uv))');
}

function defineLines(defines: Defines): string {
  return Object.entries(defines)
    .filter(([, value]) => value !== false)
    .map(([name, value]) => `#define ${name} ${value === true ? 1 : value}`)
    .join('\n');
}
