import type { POST_PLACEMENTS } from '../document/project';
import type { Value } from '../document/values';
import type { Problem } from '../problem';

export const SHADER_KINDS = ['material', 'post', 'view'] as const;
export type ShaderKind = (typeof SHADER_KINDS)[number];

/** Keywords, `FOREGROUND`, `HAS_` for each filled slot and standard map, and the number `ADDITIONAL_LIGHTS`. */
export type Switches = Record<string, boolean | number>;

export interface Origin {
  file: string;
  line: number;
  /** In a graph, the id of the node that wrote the line. */
  node?: string;
}

export type TextureKind = 'colorTexture' | 'dataTexture' | 'occlusionTexture' | 'cubeMap';
export type ParameterKind = 'float' | 'int' | 'bool' | 'vector' | 'color' | 'enum' | 'ramp' | 'keyword' | TextureKind;
export const EMPTY_TEXTURES = ['white', 'black', 'grey', 'normal'] as const;
/** Linear. */
export const EMPTY_COLORS: Record<(typeof EMPTY_TEXTURES)[number], number[]> = {
  white: [1, 1, 1, 1],
  black: [0, 0, 0, 1],
  grey: [0.5, 0.5, 0.5, 1],
  normal: [0.5, 0.5, 1, 1],
};

/** A uniform or a keyword that the user can set. */
export interface Parameter {
  name: string;
  kind: ParameterKind;
  label: string;
  default: Value;
  /** Present when the parameter holds a separate value for the background role. */
  backgroundDefault?: Value;
  /** For presets that were saved before the parameter existed. */
  before?: Value;
  tooltip?: string;
  group?: string;
  /** Of a vector or colour. */
  components?: number;
  range?: [number, number];
  logarithmic?: boolean;
  options?: string[];
  /** What an empty texture slot reads. */
  empty?: (typeof EMPTY_TEXTURES)[number];
  clamp?: boolean;
  /** A threshold map for a face: Celadon offers masks for it, and exports keep its 16 bits. */
  isFaceShadow?: boolean;
  /** What a new painted map starts as, where that is not `empty`: the factors of a product. */
  blank?: string[];
  /** A data slot for a colour lookup table, which takes no other image. */
  isLut?: boolean;
  formerNames?: string[];
  /** One value for the whole project, or for the view. */
  global?: boolean;
  /** A float at which the shader steps occlusion. The AO panel and the occlusion view follow it. */
  stepsOcclusion?: boolean;
  /** The MToon property of the model's material that is its default. A keyword is on where any of them is in use. */
  fromModel?: string[];
  /** Presets and copies leave it to each material, unless it has been set. */
  isOwn?: boolean;
}

export const STATE_CHOICES = {
  blend: ['off', 'alpha', 'additive', 'multiply'],
  depthTest: ['on', 'off'],
  depthWrite: ['on', 'off'],
  cull: ['back', 'front', 'none'],
  castShadow: ['on', 'off'],
} as const;

export type RenderState = { [Key in keyof typeof STATE_CHOICES]?: (typeof STATE_CHOICES)[Key][number] } & {
  /** Higher draws later. It adds to the material's standard input of the same name, as does `depthOffset`. */
  drawOrder?: number;
  /** World units towards the eye. */
  depthOffset?: number;
};

/** A picture that a post file draws before `post`, with the function of this name. */
export interface PostPass {
  name: string;
  /** Its size as a share of the picture's. */
  scale: number;
  /** Where given, it has this many rows at any size of picture, in place of a scale. */
  height?: number;
  reach?: Reach;
  line: number;
}

/** How far from a pixel a function reads: `times`, multiplied by a parameter's value if one is named. */
export interface Reach {
  times: number;
  parameter?: string;
  /** The pixels of a line width, or hundredths of the picture's height. */
  unit: 'pixels' | 'percent';
}

/** A `#pragma mtoon` line: how the look comes closest to MToon, or what it then loses. */
export interface MToonHint {
  /** Each is a product of parameters, by name, and numbers. */
  terms: Partial<Record<(typeof MTOON_TERMS)[number], (string | number)[]>>;
  loses?: string;
  flags: (typeof MTOON_FLAGS)[number][];
  line: number;
}

/**
 * `plain`: an ordinary glTF material says it all, or with `unlit` an unlit one. `exact`: the parameters that start from
 * MToon's properties are those properties. `tintsAlbedo`: there, the shade colour multiplies the albedo.
 */
export const MTOON_FLAGS = ['plain', 'unlit', 'exact', 'tintsAlbedo'] as const;

export const MTOON_TERMS = [
  'ramp',
  'shadeAt',
  'softness',
  'cutoff',
  'falloff',
  'floor',
  'shade',
  'warmShade',
  'richness',
  'lift',
  'darkLift',
  'shadeMap',
  'rimColor',
  'rimSize',
  'outlineColor',
  'outlinePixels',
  'outlineWorld',
  'outlineInWorld',
  'outlineMap',
  'if',
  'unless',
] as const;

export interface SubShader {
  /** The tag values it draws. */
  values: string[];
  firstLine: number;
}

export interface LegendEntry {
  label: string;
  /** Hex, or the name of a colour parameter. */
  color: string;
  times: number;
}

export interface ViewSettings {
  /** The tag that picks a sub-shader. */
  match?: string;
  shortcut?: string;
  background: string;
  /** What a view with a `post` function filters: the finished picture, or the one before post effects. */
  source: 'final' | 'scene';
  legend: 'swatches' | 'gradient';
}

/** A constant on a graph's node, as a uniform. */
export interface TunableConstant {
  name: string;
  type: string;
  /** One number stands for all of a vector's. */
  value: number[];
  /** Where in the graph it may be set. The first place that holds a value counts. */
  keys: string[];
}

/** A shader file with its includes expanded and its declarations read. Plain data. */
export interface ShaderDefinition {
  path: string;
  kind: ShaderKind;
  label: string;
  description: string;
  /** Every file that it depends on, missing ones too. */
  files: string[];
  /** For a graph, the shader file that it compiles to, which stands in for the text at `path`. */
  generated?: string;
  /** For a graph, `lines` with uniforms in place of its constants. Only the graph being edited is drawn so. */
  tunable?: { lines: string[]; constants: TunableConstant[] };
  /** GLSL without comments and Celadon's pragmas. `origins` runs parallel to it. */
  lines: string[];
  origins: Origin[];
  /** Here and below, `line` is an index into `lines`. A variant keeps what stands on the lines that it switches on. */
  comments: { line: number; text: string }[];
  parameters: Parameter[];
  /** Each declaration of a parameter. */
  declared: { line: number; name: string }[];
  tags: { line: number; tags: Record<string, string> }[];
  states: { line: number; state: RenderState }[];
  mtoon: MToonHint[];
  /** It takes a material as the file's own shading model has it, and not as the glTF fallback does. */
  readsModel: boolean;
  /** Its hull is the mesh itself, moved along its own normals, and blends as the surface does. */
  hasPlainHull: boolean;
  /** The names of the published values, by the number that the program knows them by. */
  channels: string[];
  subShaders: SubShader[];
  view: ViewSettings;
  legend: LegendEntry[];
  placement: (typeof POST_PLACEMENTS)[number];
  /** A post effect that mends what others leave, and so stays last in the stack. */
  isFinish: boolean;
  /** A post effect that is added in the window goes before those with a higher one. */
  order?: number;
  passes: PostPass[];
  /** Of `post`, or of a material that reads the scene. */
  reach?: Reach;
  problems: Problem[];
}

/** The uniform by which later code reads a pass. */
export function passUniform({ name }: PostPass): string {
  return `${name}Pass`;
}

/** A `sampler2D`, which unlike a cube map has a UV set, a transform and a channel. */
export function isImageSlot(kind: ParameterKind | undefined): boolean {
  return kind?.endsWith('Texture') ?? false;
}

export function isTextureKind(kind: ParameterKind): kind is TextureKind {
  return kind === 'cubeMap' || isImageSlot(kind);
}

/** The first sub-shader that draws a material with these tags, or −1 when none does. */
export function matchSubShader(view: ShaderDefinition, tags: Record<string, string>): number {
  const { match } = view.view;
  if (match === undefined) return 0;
  return view.subShaders.findIndex(({ values }) => values.includes(tags[match]));
}
