import type { MToonHint, PostPass, RenderState, ShaderDefinition, Switches } from './definition';
import { ENTRY_POINTS, namesIn, type HostPart } from './host-api';
import { outlineOf, reachable, type Piece } from './syntax/outline';
import { preprocess, type Preprocessed } from './syntax/preprocess';
import { tokensIn, toLogicalLines, type LogicalLine, type Token } from './syntax/tokens';

const ALL_CODE = '*';

/** What some code asks of its host. */
export interface Needs {
  /** The names of the functions that it calls, and of the variables that it uses, other than the file's own. */
  hostNames: Set<string>;
  /** The names that follow a dot. */
  fields: Set<string>;
  /** The parameters that it reads with `sampleSlot`: by the slot's UV set too, or only at coordinates of its own. */
  slots: Map<string, 'uvSet' | 'coordinates'>;
  discards: boolean;
  lights: boolean;
  /** The picture: in a material, that of the solid surfaces. */
  sceneColor: boolean;
  /** Depth and normals. */
  sceneGeometry: boolean;
  /** Those of `hostNames` that it calls. */
  hostCalls: Set<string>;
  head: boolean;
  /** The `Pass` type or its functions, which a library can name in a file that has no passes. */
  passes: boolean;
  /** It reads `inLayer`, and so does its own masking. */
  layer: boolean;
}

/** A shader file as the compiler sees it under one set of switches. */
export class Variant {
  readonly functions: Set<string>;
  /** The names of the parameters whose declarations are switched on. */
  readonly parameters: Set<string>;
  /** What `#pragma state` asks for, later lines over earlier ones. */
  readonly state: RenderState;
  readonly tags: Record<string, string>;
  readonly mtoon: MToonHint[];
  /** The passes before `post`, in order. */
  readonly passes: PostPass[];
  readonly code: Preprocessed;
  private readonly pieces: Piece[];
  private readonly knownNeeds = new Map<string, Needs>();
  private knownPublished?: { name: string; channel: number }[];

  constructor(
    private readonly shader: ShaderDefinition,
    /** Only those that the file tests. */
    readonly switches: Switches,
    private readonly subShader: number,
  ) {
    this.code = preprocess(
      scanOf(shader).lines.filter(({ first }) => this.holds(first)),
      switches,
    );
    this.pieces = outlineOf(this.code.tokens);
    const isOn = ({ line }: { line: number }): boolean => this.isOn(line);
    this.functions = new Set(this.pieces.flatMap(({ isFunction, names }) => (isFunction ? names : [])));
    this.parameters = new Set(shader.declared.filter(isOn).map(({ name }) => name));
    this.state = Object.assign({}, ...shader.states.filter(isOn).map(({ state }) => state));
    this.tags = Object.assign({}, ...shader.tags.filter(isOn).map(({ tags }) => tags));
    this.mtoon = shader.mtoon.filter(isOn);
    this.passes = [...new Map(shader.passes.filter(isOn).map((pass) => [pass.name, pass])).values()];
  }

  /** Whether the compiler reads the line of this index. */
  isOn(line: number): boolean {
    return this.holds(line) && this.code.isOn(line);
  }

  /** Whether `shade` can open holes. */
  get discards(): boolean {
    return this.needs('shade').discards;
  }

  /** What `shade` can publish. The channel is the number that the program knows the value by. */
  get published(): { name: string; channel: number }[] {
    this.knownPublished ??= [...new Set(firstArguments(this.reachedBy('shade'), 'celadon_publish').keys())]
      .map(Number)
      .sort((a, b) => a - b)
      .map((channel) => ({ name: this.shader.channels[channel], channel }));
    return this.knownPublished;
  }

  /** Of the code that these functions reach. With none named, of every function that a host calls. */
  needs(...entries: string[]): Needs {
    const key = entries.join();
    const roots = key ? entries : [...ENTRY_POINTS, ...this.passes.map(({ name }) => name)];
    if (!this.knownNeeds.has(key)) this.knownNeeds.set(key, this.needsOf(this.reachedBy(...roots)));
    return this.knownNeeds.get(key)!;
  }

  /** Of all the code, reached or not, which is what must be declared for it to compile. */
  get needsToCompile(): Needs {
    if (!this.knownNeeds.has(ALL_CODE)) this.knownNeeds.set(ALL_CODE, this.needsOf(this.code.tokens));
    return this.knownNeeds.get(ALL_CODE)!;
  }

  /** The file's lines for the compiler. In an `#if`, a switch that is off counts as 0. */
  get lines(): string[] {
    const lines = this.shader.lines.map((line, index) => (this.holds(index) ? line : ''));
    for (const { line, names, isTrue } of this.code.looseTests) {
      if (!names.every((name) => isSwitch(this.shader, name))) continue;
      lines.fill('', line.first, line.last + 1)[line.first] = `#${line.tokens[1].text} ${Number(isTrue)}`;
    }
    return lines;
  }

  /** Only what these functions reach, preprocessed, so that a vertex stage can share a file with fragment code. */
  linesFor(...entries: string[]): string[] {
    const lines = this.shader.lines.map(() => '');
    for (const { text, line } of this.reachedBy(...entries)) lines[line] += lines[line] ? ` ${text}` : text;
    return lines;
  }

  /** The functions, structs and variables that these functions reach. */
  piecesFor(...entries: string[]): Piece[] {
    return reachable(this.pieces, entries);
  }

  private reachedBy(...entries: string[]): Token[] {
    return tokensIn(this.piecesFor(...entries));
  }

  /** Whether a line is shared, or in the chosen sub-shader. */
  private holds(line: number): boolean {
    const within = this.shader.subShaders.findLastIndex(({ firstLine }) => firstLine <= line);
    return within < 0 || within === this.subShader;
  }

  private needsOf(tokens: Token[]): Needs {
    const [names, calls, fields] = [new Set<string>(), new Set<string>(), new Set<string>()];
    for (const [index, { text }] of tokens.entries()) {
      (tokens[index - 1]?.text === '.' ? fields : tokens[index + 1]?.text === '(' ? calls : names).add(text);
    }
    // A type's name is followed by what it declares, and a variable of the same name never is.
    const types = new Set(
      tokens.filter((_, at) => /^[a-z_]/i.test(tokens[at + 1]?.text ?? '')).map(({ text }) => text),
    );
    const own = new Set(this.pieces.flatMap((piece) => piece.names));
    // A post file can only overload the scene's functions, while a material may have its own of the same name.
    const filters = this.functions.has('post');
    const isNamed = (name: string): boolean => (/^[A-Z]/.test(name) ? types : calls).has(name);
    const uses = (part: HostPart): boolean =>
      namesIn(part).some((name) => isNamed(name) && (filters || !own.has(name)));
    const slots = own.has('sampleSlot') ? [] : [...firstArguments(tokens, 'sampleSlot')];
    const isPoint = (name: string): boolean =>
      tokens.some(({ text }, at) => text === name && ['Surface', 'Vertex'].includes(tokens[at - 1]?.text));
    return {
      hostNames: new Set([...calls, ...names].filter((name) => /^[a-z]/i.test(name) && !own.has(name))),
      fields,
      slots: new Map(slots.map(([slot, others]) => [slot, others.some(isPoint) ? 'uvSet' : 'coordinates'])),
      discards: names.has('discard'),
      lights: calls.has('additionalLight') || calls.has('additionalLightCount'),
      sceneColor: uses('sceneColor'),
      sceneGeometry: uses('sceneGeometry'),
      hostCalls: new Set([...calls].filter((name) => !own.has(name))),
      head: uses('head'),
      passes: !own.has('Pass') && namesIn('passes').some((name) => isNamed(name) && !own.has(name)),
      layer: fields.has('inLayer'),
    };
  }
}

interface Scan {
  lines: LogicalLine[];
  words: Set<string>;
  variants: Map<string, Variant>;
}

const scans = new WeakMap<ShaderDefinition, Scan>();

/** What holds in a file under these switches. A switch that is not given is off. Asking again costs next to nothing. */
export function variantOf(shader: ShaderDefinition, switches: Switches, subShader = 0): Variant {
  const { words, variants } = scanOf(shader);
  const given = Object.entries(shader.kind === 'post' ? switches : { ADDITIONAL_LIGHTS: 0, ...switches });
  const tested = given.filter(([name, value]) => value !== false && words.has(name)).sort();
  const key = `${subShader} ${tested.join(' ')}`;
  if (!variants.has(key)) variants.set(key, new Variant(shader, Object.fromEntries(tested), subShader));
  return variants.get(key)!;
}

/** Whether the file names a switch anywhere, and so can differ by it. */
export function testsSwitch(shader: ShaderDefinition, name: string): boolean {
  return scanOf(shader).words.has(name);
}

/** The first token of each call of a function, with those second arguments that are a single token. */
function firstArguments(tokens: Token[], callee: string): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const [at, { text }] of tokens.entries()) {
    if (text !== callee) continue;
    const [bracket, first, , second, end] = tokens.slice(at + 1, at + 6).map((token) => token.text);
    if (bracket === '(' && first) found.set(first, [...(found.get(first) ?? []), ...(end === ')' ? [second] : [])]);
  }
  return found;
}

function isSwitch({ parameters }: ShaderDefinition, name: string): boolean {
  return /^(FOREGROUND$|HAS_)/.test(name) || parameters.some((one) => one.kind === 'keyword' && one.name === name);
}

function scanOf(shader: ShaderDefinition): Scan {
  if (!scans.has(shader)) {
    const lines = toLogicalLines(shader.lines);
    const words = new Set<string>();
    for (const { tokens } of lines) for (const { text } of tokens) words.add(text);
    scans.set(shader, { lines, words, variants: new Map() });
  }
  return scans.get(shader)!;
}
