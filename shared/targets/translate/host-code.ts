// The studio's own GLSL, made ready for an adapter's `before`. Only what a look reaches of it is printed.
import common from '../../shader/glsl/common.glsl?raw';
import surface from '../../shader/glsl/surface.glsl?raw';
import varyings from '../../shader/glsl/varyings.glsl?raw';
import { isImageSlot, type ShaderDefinition } from '../../shader/definition';
import formulas from '../../shader/glsl/formulas.glsl?raw';
import { shotCode } from '../../shader/shot-code';
import { sampleSlotCode } from '../../shader/slot-code';
import { MAP_NAMES } from '../../shader/standard-inputs';
import { filled } from '../../shader/switches';
import { definesSampleSlot, mappingUniform } from '../../shader/slots';

/** The camera's uniforms (`celadon_eye` and the like), the functions of the part `common`, and the formulas. */
export const COMMON_CODE = [common, formulas].join('\n');

/** The part `shot`, but for the names that the file has a use of its own for. */
export function shotCodeFor({ lines }: ShaderDefinition): string {
  const text = lines.join('\n');
  return shotCode((name) => !new RegExp(`\\b(?!return\\b)\\w+\\s+${name}\\b`).test(text));
}

/** `sampleSlot` for the shader's own slots. It follows `COMMON_CODE`, and in a material `varyingCode`. */
export function slotCode({ parameters, lines }: ShaderDefinition): string {
  if (definesSampleSlot(lines)) return `${sampleSlotCode([])}\n#undef sampleSlot`;
  return sampleSlotCode(parameters.flatMap(({ name, kind }) => (isImageSlot(kind) ? [name] : [])));
}

/**
 * `celadon_position`, `celadon_uvs` and the rest, as inputs (`uniform`) or as globals that the adapter's GLSL fills.
 * Define `CELADON_TANGENTS`, `CELADON_COLORS`, `CELADON_AXES` and `CELADON_MORE_UVS` first, or keep them as switches.
 */
export function varyingCode(storage: 'uniform' | ''): string {
  return [`#define CELADON_VARYING ${storage}`, varyings].join('\n');
}

/**
 * `Surface celadon_surface()`, which follows `slotCode`. It reads `gl_FragCoord`, a uniform `celadon_…` for each standard
 * input, and each map under its `HAS_…`. Define `CELADON_FACING` (1.0 or -1.0) and `CELADON_USES_ALPHA` first.
 */
export const SURFACE_CODE = [
  'float celadon_bulge;',
  'vec2 celadon_mapUv(celadon_Mapping mapping) {',
  '  return (mapping.transform * vec3(celadon_uvOfSet(mapping.uvSet, celadon_uvs.xy, celadon_uvs.zw), 1.0)).xy;',
  '}',
  ...MAP_NAMES.flatMap((name) => [
    `#ifdef ${filled(name)}`,
    `#define CELADON_${name}`,
    `uniform sampler2D celadon_${name};`,
    `uniform celadon_Mapping ${mappingUniform(`celadon_${name}`)};`,
    `#define celadon_${name}Uv celadon_mapUv(${mappingUniform(`celadon_${name}`)})`,
    `#define celadon_${name}Channel ${mappingUniform(`celadon_${name}`)}.channel`,
    '#endif',
  ]),
  surface,
].join('\n');
