import { HEX_COLOR } from '../../color';
import { POST_PLACEMENTS } from '../../document/project';
import {
  MTOON_FLAGS,
  MTOON_TERMS,
  STATE_CHOICES,
  type Reach,
  type RenderState,
  type ShaderDefinition,
} from '../definition';
import { parseValue } from '../parameter-values';
import type { Attributes } from './attributes';

/** WebGL promises 16 textures to a program, and the scene takes two. */
const MAX_PASSES = 14;

type PragmaReader = (shader: ShaderDefinition, words: Attributes, line: number) => void;

/** Each `#pragma` but `keyword`, which is read along with the other parameters. */
export const PRAGMAS = new Map<string, PragmaReader>([
  ['tag', (shader, words, line) => shader.tags.push({ line, tags: words.takePairs() })],
  ['state', readState],
  ['post', readPost],
  ['pass', readPass],
  ['view', readView],
  ['subshader', (shader, words, firstLine) => shader.subShaders.push({ values: words.takeWords(), firstLine })],
  ['legend', readLegend],
  ['mtoon', readMToon],
  ['model', readModel],
  ['hull', (shader, words) => (shader.hasPlainHull = words.takeFlag('plain'))],
]);

function readState(shader: ShaderDefinition, words: Attributes, line: number): void {
  const entries = Object.entries(STATE_CHOICES).map(([key, choices]) => [key, words.takeChoice<string>(key, choices)]);
  const state: RenderState = Object.fromEntries(entries.filter(([, choice]) => choice));
  const [order, offset] = [words.take('drawOrder'), words.take('depthOffset')];
  if (order !== undefined) state.drawOrder = parseValue({ kind: 'int' }, order, '') as number;
  if (offset !== undefined) state.depthOffset = parseValue({ kind: 'float' }, offset, '') as number;
  shader.reach = readReach(words) ?? shader.reach;
  shader.states.push({ line, state });
}

function readModel(shader: ShaderDefinition, words: Attributes): void {
  shader.readsModel = true;
  shader.label = words.take('label') ?? shader.label;
}

function readPost(shader: ShaderDefinition, words: Attributes): void {
  shader.kind = 'post';
  shader.isFinish ||= words.takeFlag('finish');
  const order = words.take('order');
  if (order !== undefined) shader.order = parseValue({ kind: 'int' }, order, '') as number;
  shader.label = words.take('label') ?? shader.label;
  shader.placement = words.takeChoice('placement', POST_PLACEMENTS) ?? shader.placement;
  shader.reach = readReach(words) ?? shader.reach;
}

function readReach(words: Attributes): Reach | undefined {
  const text = words.take('reach');
  if (text === undefined) return undefined;
  const [, times, parameter, percent] = /^(?:(\d*\.?\d+)(?:\*(?=[a-z])|(?=%?$)))?([a-z]\w*)?(%)?$/i.exec(text) ?? [];
  if (!times && !parameter) throw new Error(`expected a reach such as 8, 2*width or 10%, not "${text}"`);
  return { times: Number(times ?? 1), parameter, unit: percent ? 'percent' : 'pixels' };
}

function readPass({ passes }: ShaderDefinition, words: Attributes, line: number): void {
  const [name, scale] = [words.takeWord() ?? '', Number(words.take('scale') ?? 1)];
  if (!/^[a-z]\w*$/i.test(name) || name === 'post') throw new Error("write #pragma pass, then its function's name");
  if (!(scale > 0 && scale <= 1)) throw new Error("a pass's scale is above 0 and at most 1");
  if (new Set(passes.map((pass) => pass.name)).add(name).size > MAX_PASSES)
    throw new Error(`a file holds at most ${MAX_PASSES} passes`);
  const rows = words.take('height');
  if (rows !== undefined && !/^[1-9]\d{0,3}$/.test(rows)) throw new Error("a pass's height is 1 to 9999 rows");
  passes.push({ name, scale, height: rows ? Number(rows) : undefined, reach: readReach(words), line });
}

function readView(shader: ShaderDefinition, words: Attributes): void {
  shader.kind = 'view';
  shader.label = words.take('label') ?? shader.label;
  const background = words.take('background') ?? shader.view.background;
  const shortcut = words.take('shortcut')?.toUpperCase();
  if (!HEX_COLOR.test(background)) throw new Error(`expected a background such as #000000, not "${background}"`);
  if (shortcut && !/^[A-Z1-9]$/.test(shortcut)) throw new Error('a shortcut is one letter, or a digit from 1 to 9');
  shader.reach = readReach(words) ?? shader.reach;
  shader.view = {
    match: words.take('match'),
    shortcut,
    background,
    source: words.takeChoice('source', ['final', 'scene']) ?? shader.view.source,
    legend: words.takeChoice('legend', ['swatches', 'gradient']) ?? shader.view.legend,
  };
}

function readLegend(shader: ShaderDefinition, words: Attributes): void {
  const [label, color, times] = [words.takeWord(), words.take('color'), Number(words.take('times') ?? 1)];
  const isColorParameter = shader.parameters.some(({ name, kind }) => name === color && kind === 'color');
  if (label === undefined || !color || !(isColorParameter || HEX_COLOR.test(color)) || !Number.isFinite(times)) {
    throw new Error('write #pragma legend "Label" color=#rrggbb, or name a colour parameter declared above');
  }
  shader.legend.push({ label, color, times });
}

function readMToon(shader: ShaderDefinition, words: Attributes, line: number): void {
  const terms = MTOON_TERMS.flatMap((term) => {
    const factors = words.take(term)?.split('*');
    return factors ? [[term, factors.map((factor) => (/^-?[\d.]+$/.test(factor) ? Number(factor) : factor))]] : [];
  });
  shader.mtoon.push({
    line,
    terms: Object.fromEntries(terms),
    loses: words.take('loses'),
    flags: MTOON_FLAGS.filter((flag) => words.takeFlag(flag)),
  });
}
