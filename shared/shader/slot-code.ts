import slots from './glsl/slots.glsl?raw';
import { mappingUniform } from './slots';

/** `sampleSlot` for these slots, as slots.glsl explains. `readAs` may give a slot another's sampler and mapping. */
export function sampleSlotCode(names: string[], readAs?: (name: string) => string | undefined): string {
  const macros = names.flatMap((name) => [
    `uniform celadon_Mapping ${mappingUniform(name)};`,
    `#define ${name}(at) celadon_sampleSlot(${readAs?.(name) ?? `${name}, ${mappingUniform(name)}`}, at)`,
  ]);
  return [slots, ...macros].join('\n');
}
