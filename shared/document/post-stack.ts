import { basename, extname } from '../paths';
import { postEffectSchema, unusedId, type PostEffect } from './project';

/** What a post file says of itself. */
export interface KnownEffect {
  reference: string;
  /** From `#pragma post finish`. */
  isFinish: boolean;
  /** From `#pragma post order=`. */
  order?: number;
}

/**
 * Effects draw after multisampling, so the first one brings a finish such as antialiasing along, and later ones go
 * before it. `known` lists the built-in effects first, then `shader` and the stack's own.
 */
export function addPostEffect(stack: PostEffect[], shader: string, known: KnownEffect[]): string {
  const finishes = known.filter(({ isFinish }) => isFinish).map(({ reference }) => reference);
  const add = (reference: string, at = stack.length): string => {
    const id = unusedId(basename(reference, extname(reference)), stack);
    stack.splice(at, 0, postEffectSchema.parse({ id, shader: reference }));
    return id;
  };

  if (stack.length === 0 && finishes.length > 0 && !finishes.includes(shader)) add(finishes[0]);
  const last = stack.at(-1);
  if (!last || !finishes.includes(last.shader)) return add(shader);
  if (shader === last.shader) return last.id;
  return add(shader, finishes.includes(shader) ? stack.length : stack.length - 1);
}

/** As `addPostEffect`, but before the first effect that says that it comes later, so that fog never lies under shade. */
export function addPostEffectInOrder(stack: PostEffect[], shader: string, known: KnownEffect[]): void {
  const orderOf = (file: string): number | undefined => known.find(({ reference }) => reference === file)?.order;
  const added = addPostEffect(stack, shader, known);
  const from = stack.findIndex(({ id }) => id === added);
  const order = orderOf(shader) ?? Infinity;
  const to = stack.findIndex((effect) => (orderOf(effect.shader) ?? -Infinity) > order);
  if (to >= 0 && to < from) stack.splice(to, 0, ...stack.splice(from, 1));
}
