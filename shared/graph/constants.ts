// While a graph is being edited, its nodes' constants are uniforms, so that dragging one compiles nothing.
import { hashOf } from '../hash';
import type { ShaderDefinition, TunableConstant } from '../shader/definition';
import { constantNumbers } from '../shader/tuning';
import { isLink, type Constant, type Graph } from './graph';
import { literal } from './types';

/** Half of the uniforms that a desktop GPU has room for. Any more constants stay literals. */
export const MAX_TUNABLE_CONSTANTS = 512;
/** Starts each name that stands for a constant. */
export const CONSTANT_PREFIX = 'celadon_constant_';
const CONSTANT_NAME = new RegExp(`\\b${CONSTANT_PREFIX}\\w+`, 'g');

/** Where a constant is stored. */
export const constantKey = (file: string, node: string, port: string): string => `${node} ${port} ${file}`;

/** By key, those of the graph at `file` that can be dragged. */
export function constantsIn({ nodes }: Graph, file: string): Map<string, number[]> {
  const entries = nodes.flatMap(({ id, inputs }) =>
    Object.entries(inputs).flatMap(([port, input]) =>
      isLink(input) || typeof input === 'boolean'
        ? []
        : [[constantKey(file, id, port), constantNumbers(input)] as const],
    ),
  );
  return new Map(entries);
}

/** Names each constant while code is being written. */
export class Constants {
  private readonly byName = new Map<string, TunableConstant & { literal: string }>();

  /** `keysOf` gives the places that may set a port of a node of the flat graph. The first that does counts. */
  constructor(private readonly keysOf: (node: string, port: string) => string[]) {}

  get all(): TunableConstant[] {
    return [...this.byName.values()].map(({ name, type, value, keys }) => ({ name, type, value, keys }));
  }

  /** The name says nothing of the value or of the other nodes, so every version of a graph agrees on it. */
  codeFor(node: string, port: string, value: Constant, type: string): string {
    if (typeof value === 'boolean' || type === 'bool') return literal(value, type);
    const name = CONSTANT_PREFIX + hashOf(`${node} ${port} ${type}`).slice(0, 12);
    if (!this.byName.has(name) && this.byName.size >= MAX_TUNABLE_CONSTANTS) return literal(value, type);
    const keys = this.keysOf(node, port);
    this.byName.set(name, { name, type, value: constantNumbers(value), keys, literal: literal(value, type) });
    return name;
  }

  /** Puts the values in place of the names. */
  readonly bake = (code: string): string =>
    code.replace(CONSTANT_NAME, (name) => this.byName.get(name)?.literal ?? name);
}

/** Turns a shader that was read with its constants' names into an ordinary one, which remembers that other form. */
export function withBakedConstants(
  shader: ShaderDefinition,
  constants: Constants,
  firstCodeLine: number,
): ShaderDefinition {
  const { all } = constants;
  const declaredAt = shader.origins.findIndex(({ file, line }) => file === shader.path && line === firstCodeLine + 1);
  if (all.length === 0 || declaredAt < 0) return shader;
  const declarations = all.map(({ name, type }) => `uniform ${type} ${name}; `).join('');
  const tunableLines = shader.lines.with(declaredAt, declarations + shader.lines[declaredAt]);
  return { ...shader, lines: shader.lines.map(constants.bake), tunable: { lines: tunableLines, constants: all } };
}
