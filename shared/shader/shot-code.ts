// The functions of the part `shot`, each of which gives the uniform `celadon_` + its name.
import { HOST_FUNCTIONS } from './host-api';
import type { Needs } from './variant';

const TYPES = new Map(HOST_FUNCTIONS.filter(({ part }) => part === 'shot').map(({ name, returns }) => [name, returns]));
const NAMES = [...TYPES.keys()];

/** A program gets only those that `isWanted`, since a file may have a use of its own for the others' names. */
export function shotCode(isWanted: (name: string) => boolean): string {
  const names = NAMES.filter(isWanted);
  return `${shotUniforms(names)}\n${shotFunctions(names)}`;
}

export function shotsCalledBy(...code: Needs[]): string[] {
  return NAMES.filter((name) => code.some(({ hostCalls }) => hostCalls.has(name)));
}

export function shotUniforms(names: string[]): string {
  return names.map((name) => `uniform ${TYPES.get(name)} celadon_${name};`).join('\n');
}

export function shotFunctions(names: string[], prefix = ''): string {
  return names.map((name) => `${TYPES.get(name)} ${prefix}${name}() { return celadon_${name}; }`).join('\n');
}
