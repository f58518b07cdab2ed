import { basename, extname } from 'pathe';
import { postEffectSchema, unusedId, type PostEffect } from './project';

const ANTIALIAS = 'antialias';

/** Effects draw after multisampling, so the first one brings antialiasing along, and later ones go before it. */
export function addPostEffect(stack: PostEffect[], shader: string): string {
  const create = (reference: string): PostEffect =>
    postEffectSchema.parse({ id: unusedId(basename(reference, extname(reference)), stack), shader: reference });

  if (stack.length === 0) stack.push(create(ANTIALIAS));
  const last = stack.at(-1)!;
  if (last.shader !== ANTIALIAS) return stack[stack.push(create(shader)) - 1].id;
  if (shader === ANTIALIAS) return last.id;
  const effect = create(shader);
  stack.splice(-1, 0, effect);
  return effect.id;
}
