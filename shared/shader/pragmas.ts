import { HEX_COLOR } from '../color';
import { POST_PLACEMENTS } from '../document/project';
import type { Attributes } from './attributes';
import { STATE_CHOICES, type Scope, type ShaderDefinition } from './definition';

type PragmaReader = (shader: ShaderDefinition, words: Attributes, scope: Scope, lineIndex: number) => void;

/** Each `#pragma` that describes the file as a whole. Keywords are read along with the other parameters. */
export const PRAGMAS = new Map<string, PragmaReader>([
  ['tag', (shader, words, scope) => shader.tags.push({ ...scope, tags: words.takePairs() })],
  ['state', readState],
  ['post', readPost],
  ['view', readView],
  ['subshader', (shader, words, _, firstLine) => shader.subShaders.push({ values: words.takeWords(), firstLine })],
  ['legend', readLegend],
]);

function readState(shader: ShaderDefinition, words: Attributes, scope: Scope): void {
  const entries = Object.entries(STATE_CHOICES).map(([key, choices]) => [key, words.takeChoice<string>(key, choices)]);
  shader.states.push({ ...scope, state: Object.fromEntries(entries.filter(([, choice]) => choice)) });
}

function readPost(shader: ShaderDefinition, words: Attributes): void {
  shader.kind = 'post';
  shader.label = words.take('label') ?? shader.label;
  shader.placement = words.takeChoice('placement', POST_PLACEMENTS) ?? shader.placement;
}

function readView(shader: ShaderDefinition, words: Attributes): void {
  shader.kind = 'view';
  shader.label = words.take('label') ?? shader.label;
  const background = words.take('background') ?? shader.view.background;
  const shortcut = words.take('shortcut')?.toUpperCase();
  if (!HEX_COLOR.test(background)) throw new Error(`expected a background such as #000000, not "${background}"`);
  if (shortcut && !/^[A-Z1-9]$/.test(shortcut)) throw new Error('a shortcut is one letter, or a digit from 1 to 9');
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
