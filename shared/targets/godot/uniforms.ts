// How each parameter is declared for Godot's inspector, and what a material stores for it.
import { CHANNELS, type Ramp, type Value } from '../../document/values';
import { paddedStops } from '../../ramp';
import type { Parameter } from '../../shader/definition';
import { RAMP_STOPS } from '../../shader/host-api';
import type { ExportedSlot } from '../scene';
import { basis, float, made, quoted, srgbOf, type Properties } from './text-resource';

export interface Uniform {
  group: string;
  declarations: string[];
  /** What reads it. They follow all the declarations. */
  functions?: string[];
  values: Properties;
  /** The name of one of the scene's images, by uniform. */
  images?: Record<string, string>;
  /** The colour of an empty slot, by uniform. */
  fills?: Record<string, number[]>;
}

/** What an empty slot reads. Godot has a hint for only the first two. */
export const EMPTY_COLORS = {
  white: [1, 1, 1],
  black: [0, 0, 0],
  grey: [0.502, 0.502, 0.502],
  normal: [0.502, 0.502, 1],
};

/** The uniforms by group, and then their functions. */
export function uniformsCode(uniforms: Uniform[]): string {
  const groups = [...new Set(uniforms.map(({ group }) => group))].map((group) => {
    const lines = uniforms.flatMap((uniform) => (uniform.group === group ? uniform.declarations : []));
    return group ? [`group_uniforms ${group};`, ...lines, 'group_uniforms;'].join('\n') : lines.join('\n');
  });
  return [...groups, ...uniforms.flatMap(({ functions = [] }) => functions)].join('\n\n');
}

/** A number, vector, colour, choice or tick box. */
export function plainUniform(parameter: Parameter, name: string, type: string, value: Value): Uniform {
  const { kind, range, options } = parameter;
  let hint = kind === 'color' ? ' : source_color' : '';
  if (kind === 'enum') hint = ` : hint_enum(${options!.map(quoted).join(', ')})`;
  if (kind === 'int' && range) hint = ` : hint_range(${range.map(Math.round).join(', ')})`;
  if (kind === 'float' && range) hint = ` : hint_range(${[...range, stepOf(parameter)].map(float).join(', ')})`;

  const numbers = kind === 'color' ? srgbOf(parameter.default as string) : (parameter.default as number[]);
  const initial = type.startsWith('vec')
    ? made(type, numbers.slice(0, parameter.components))
    : storedValue(parameter, parameter.default);
  return {
    group: groupOf(parameter),
    declarations: [tooltipOf(parameter), `uniform ${type} ${name}${hint} = ${initial};`],
    values: { [name]: storedValue(parameter, value) },
  };
}

/** Of anything but a ramp or a texture, as a resource or a script writes it. */
export function storedValue({ kind, options, components }: Parameter, value: Value): string {
  if (kind === 'enum') return String(options!.indexOf(value as string));
  if (kind === 'color') return made('Color', srgbOf(value as string));
  if (kind === 'vector') return made(`Vector${components}`, value as number[]);
  return kind === 'float' ? float(value as number) : String(value as number | boolean);
}

/** Godot has no struct uniforms.  */
export function rampUniform(parameter: Parameter, name: string, ramp: Ramp, capacity: number): Uniform {
  const stops = paddedStops(ramp, capacity);
  return {
    group: groupOf(parameter),
    declarations: [
      tooltipOf(parameter),
      `uniform vec4 ${name}_colors[${RAMP_STOPS}] : source_color;`,
      '/** Where each colour starts, from 0 to 1 and in rising order. */',
      `uniform float ${name}_positions[${RAMP_STOPS}];`,
      '/** Blends from colour to colour. Otherwise each is a flat band. */',
      `uniform bool ${name}_smooth = false;`,
    ],
    functions: [
      `Ramp ${name}() {
	Ramp _ramp;
	for (int _stop = 0; _stop < ${RAMP_STOPS}; _stop++) {
		_ramp.stops[_stop] = vec4(linearColor(${name}_colors[_stop].rgb), ${name}_positions[_stop]);
	}
	_ramp.blend = float(${name}_smooth);
	return _ramp;
}`,
    ],
    values: {
      [`${name}_colors`]: made(
        'PackedColorArray',
        stops.flatMap(({ color }) => srgbOf(color)),
      ),
      [`${name}_positions`]: made(
        'PackedFloat32Array',
        stops.map(({ position }) => position),
      ),
      [`${name}_smooth`]: ramp.blend === 'smooth',
    },
  };
}

export function samplerUniform(parameter: Parameter, name: string, slot?: ExportedSlot): Uniform {
  const { kind, empty = 'white', clamp } = parameter;
  const isClamped = slot ? slot.wrapU === 'clamp' && slot.wrapV === 'clamp' : clamp;
  const hints = [
    ...(kind === 'colorTexture' || kind === 'cubeMap' ? ['source_color'] : []),
    empty === 'black' ? 'hint_default_black' : 'hint_default_white',
    `filter_${slot?.filter ?? 'linear'}_mipmap_anisotropic`,
    isClamped || kind === 'cubeMap' ? 'repeat_disable' : 'repeat_enable',
  ];
  const type = kind === 'cubeMap' ? 'samplerCube' : 'sampler2D';
  return {
    group: groupOf(parameter),
    declarations: [tooltipOf(parameter), `uniform ${type} ${name} : ${hints.join(', ')};`],
    values: {},
    images: slot && { [name]: slot.image },
    fills:
      !slot && kind !== 'cubeMap' && (empty === 'grey' || empty === 'normal') ? { [name]: EMPTY_COLORS[empty] } : {},
  };
}

/** A slot's UV set, transform and channel, and the `sampleSlot` that applies them. */
export function mappingUniform(parameter: Parameter, name: string, slot?: ExportedSlot): Uniform {
  const [wrapU, wrapV] = [slot?.wrapU ?? 'repeat', slot?.wrapV ?? 'repeat'];
  const size = `textureSize(${name}, 0)`;
  const isNative = wrapU === wrapV && wrapU !== 'mirror';
  const wrapped = isNative ? '_uv' : `vec2(celadon_${wrapU}(_uv.x, ${size}.x), celadon_${wrapV}(_uv.y, ${size}.y))`;
  const texel = `texture(${name}, ${wrapped})`;
  const inSet = `celadon_uvOfSet(${name}_uvSet, _at.uv, _at.uv1, _at.moreUvs)`;
  const moved = (uv: string): string => `(${name}_transform * vec3(${uv}, 1.0)).xy`;
  const functions = [
    `vec4 sampleSlot_${name}(vec2 _at) {
	vec2 _uv = ${moved('_at')};
	return celadon_inChannel(${parameter.kind === 'colorTexture' ? `linearColor(${texel})` : texel}, ${name}_channel);
}`,
    ...['Surface', 'Vertex'].map(
      (type) => `vec4 sampleSlot_${name}(${type} _at) { return sampleSlot_${name}(${inSet}); }`,
    ),
    ...(parameter.name === 'normalMap' ? [`vec2 slotUv_${name}(Surface _at) { return ${moved(inSet)}; }`] : []),
  ];
  return {
    group: 'Texture_mapping',
    declarations: [
      `uniform int ${name}_uvSet : hint_range(0, 3) = 0;`,
      `uniform int ${name}_channel : hint_enum(${CHANNELS.map(quoted).join(', ')}) = 0;`,
      `uniform mat3 ${name}_transform = mat3(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0));`,
    ],
    functions: [functions.join('\n')],
    values: slot
      ? {
          [`${name}_uvSet`]: slot.uvSet,
          [`${name}_channel`]: CHANNELS.indexOf(slot.channel),
          [`${name}_transform`]: basis(slot.transform),
        }
      : {},
  };
}

/** The inspector shows a uniform's name, and has no range for a vector, so the tooltip tells those. */
export function describe({ label, tooltip, kind, range }: Parameter): string {
  const limits = kind === 'vector' && range ? `From ${range[0]} to ${range[1]}.` : '';
  return [`${label}.`, tooltip, limits].filter(Boolean).join(' ').replace(/\s+/g, ' ');
}

/** Fine enough for the slider to reach the small end of its range. */
export function stepOf({ range, logarithmic }: Parameter): number {
  const [low, high] = range!;
  return 10 ** Math.floor(Math.log10((logarithmic && low > 0 ? low / 10 : (high - low) / 1000) || 0.001));
}

function tooltipOf(parameter: Parameter): string {
  return `/** ${describe(parameter).replace(/\*\//g, '* /')} */`;
}

/** A capital keeps it clear of Godot's keywords. */
function groupOf({ group = '' }: Parameter): string {
  const words = group
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .match(/[a-z\d]+/gi);
  const name = words?.join('_') ?? (group && 'Group');
  return name.replace(/^\d/, 'Group_$&').replace(/^./, (first) => first.toUpperCase());
}
