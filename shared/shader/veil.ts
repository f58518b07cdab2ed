// An early effect runs before the transparent surfaces, so its veil is compiled into each of those instead.
import type { PostEffect, Role } from '../document/project';
import type { ShaderDefinition, Switches } from './definition';
import { HOST_STRUCTS, RAMP_STOPS, structCode, VEIL } from './host-api';
import { shotFunctions, shotsCalledBy } from './shot-code';
import type { Piece } from './syntax/outline';
import { variantOf, type Variant } from './variant';

interface PlacedEffect {
  shader: ShaderDefinition;
  switches: Switches;
  layers: PostEffect['layers'];
  placement: NonNullable<PostEffect['placement']>;
}

const RAMP = HOST_STRUCTS.find(({ name }) => name === 'Ramp')!;

/** Whether an effect lays a veil over the transparent surfaces of this role. */
export function veilsRole({ shader, switches, layers, placement }: PlacedEffect, role: Role): boolean {
  return (
    placement === 'beforeTransparent' &&
    (layers === 'all' || layers === role) &&
    variantOf(shader, switches).functions.has(VEIL)
  );
}

/**
 * The veil and all that it reaches, with `prefix` before each name, so that it can stand beside any material's code.
 * `lines` runs parallel to the file's. `head` gives it ramps of its own length, and needs the uniforms of `shotUniforms`.
 */
export function veilCode(variant: Variant, rampStops: number, prefix: string): { head: string; lines: string[] } {
  const pieces = variant.piecesFor(VEIL);
  const shots = shotsCalledBy(variant.needs(VEIL));
  const renamed = new Set([RAMP.name, RAMP_STOPS, ...shots, ...pieces.flatMap(({ names }) => names)]);
  const lines: string[] = variant.lines.map(() => '');
  for (const piece of pieces) {
    for (const [at, { text, line }] of piece.tokens.entries())
      lines[line] += ` ${renamed.has(text) && !isField(piece, at) ? prefix : ''}${text}`;
  }
  const head = [
    `const int ${prefix}${RAMP_STOPS} = ${rampStops};`,
    structCode(RAMP).replace(RAMP.name, `${prefix}$&`).replace(RAMP_STOPS, `${prefix}$&`),
    shotFunctions(shots, prefix),
  ];
  return { head: head.join('\n'), lines };
}

/** Where it is read, or declared in a struct. A field may share its name with anything. */
function isField({ tokens }: Piece, at: number): boolean {
  const [before, after] = [tokens[at - 1]?.text, tokens[at + 1]?.text];
  if (before === '.') return true;
  const isInStruct = tokens[0].text === 'struct' && at < tokens.findIndex(({ text }) => text === '}');
  return isInStruct && !'{;'.includes(before) && ';,['.includes(after);
}
