import { variantOf } from '../../shader/variant';
import type { ExportedShaderUse, ExportedSlot } from '../scene';
import { exactSlots } from './exact';

type Use = Pick<ExportedShaderUse, 'shader' | 'switches' | 'slots'>;

/** The filled slots that MToon has too, by its names for them. */
export function mtoonSlotsOf(look: Use): ExportedShaderUse['slots'] {
  const hints = variantOf(look.shader, look.switches).mtoon;
  if (hints.some(({ flags }) => flags.includes('exact'))) return exactSlots(look);
  const slotFor = (term: 'shadeMap' | 'outlineMap'): ExportedSlot | undefined =>
    look.slots[hints.findLast(({ terms }) => terms[term])?.terms[term]?.[0] ?? ''];
  const [shade, width] = [slotFor('shadeMap'), slotFor('outlineMap')];
  return {
    ...(shade && { shadeMultiplyTexture: shade }),
    // MToon 1.0 reads green and 0.x red, so the one channel becomes a grey image.
    ...(width && {
      outlineWidthMultiplyTexture: { ...width, channel: width.channel === 'rgba' ? 'r' : width.channel },
    }),
  };
}
