import { isImageSlot, type ShaderDefinition } from '#shared/shader/definition';
import { preludeOf, type HostPart } from '#shared/shader/host-api';
import { sampleSlotCode } from '#shared/shader/slot-code';
import type { Needs } from '#shared/shader/variant';
import common from '../../../shared/shader/glsl/common.glsl?raw';
import formulas from '../../../shared/shader/glsl/formulas.glsl?raw';
import headFormula from '../../../shared/shader/glsl/head-formula.glsl?raw';
import head from '../glsl/head.glsl?raw';
import sky from '../../../shared/shader/glsl/sky.glsl?raw';
import publish from '../glsl/publish.glsl?raw';
import lights from '../glsl/lights.glsl?raw';
import lampShadow from '../glsl/lamp-shadow.glsl?raw';
import origin from '../glsl/origin.glsl?raw';
import shadowFilter from '../glsl/shadow-filter.glsl?raw';
import postPasses from '../glsl/post-passes.glsl?raw';
import precision from '../glsl/precision.glsl?raw';
import sceneColor from '../../../shared/shader/glsl/scene-color.glsl?raw';
import sceneGeometry from '../../../shared/shader/glsl/scene-geometry.glsl?raw';
import sunShadow from '../glsl/sun-shadow.glsl?raw';

/** Each part of the host API: its declarations, then this adapter's bodies. */
export const HOST_CODE: Record<Exclude<HostPart, 'slots' | 'shot'>, string> = {
  common: [precision, preludeOf('common'), common, origin, formulas, publish].join('\n'),
  lights: [preludeOf('lights'), shadowFilter, sunShadow, lampShadow, lights, sky].join('\n'),
  sceneColor: [preludeOf('sceneColor'), sceneColor].join('\n'),
  sceneGeometry: [preludeOf('sceneGeometry'), inWorld(sceneGeometry)].join('\n'),
  head: [preludeOf('head'), headFormula, head].join('\n'),
  passes: [preludeOf('passes'), postPasses].join('\n'),
};

/** For code that all engines share, and that hands the places which it works out to shaders. */
function inWorld(code: string): string {
  const shifted = '#define celadon_positionAt(uv, depth) (celadon_positionAt(uv, depth) + celadon_origin)';
  return [shifted, code, '#undef celadon_positionAt'].join('\n');
}

const AS_ALBEDO = 'celadon_albedoMap, celadon_Mapping(celadon_albedoMapTransform, celadon_albedoMapChannel, 0)';

/**
 * `sampleSlot` for the slots that some code reads with it. `albedoSlots` are read in the very words that
 * read the albedo map, so that the compiler fetches the texel once.
 */
export function slotCode({ parameters }: ShaderDefinition, needs: Needs, albedoSlots: string[] = []): string {
  const names = parameters.flatMap(({ name, kind }) => (isImageSlot(kind) && needs.slots.has(name) ? [name] : []));
  if (names.length === 0) return '';
  return sampleSlotCode(names, (name) => (albedoSlots.includes(name) ? AS_ALBEDO : undefined));
}
