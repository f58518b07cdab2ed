// Post effects, as one Compositor with a scripted CompositorEffect for each.
import { POST_LAYERS } from '../../document/project';
import type { Ramp } from '../../document/values';
import { basename } from '../../paths';
import { sortedStops } from '../../ramp';
import { isTextureKind, type Parameter } from '../../shader/definition';
import { filled } from '../../shader/switches';
import { variantOf } from '../../shader/variant';
import type { ExportedEffect } from '../scene';
import { effectCodeOf, effectSwitch, type EffectCode } from './effect-code';
import base from './files/effect.gd?raw';
import type { Folder } from './folder';
import { withConstants } from './materials';
import { float, made, quoted, srgbOf, TextResource, type Properties } from './text-resource';
import { describe, EMPTY_COLORS, stepOf, storedValue } from './uniforms';

const CALLBACKS = { beforeTransparent: 3, afterTransparent: 4 };
const TYPES: Record<string, string> = {
  color: 'Color',
  enum: 'int',
  keyword: 'bool',
  ramp: 'Gradient',
  cubeMap: 'TextureLayered',
};

/** GDScript's keywords and commonest globals, and what a CompositorEffect and effect.gd have already. */
const TAKEN = new Set([
  ...`if elif else for while match when break continue pass return class class_name extends is in as self super signal
  func static const enum var breakpoint preload await yield assert void and or not null namespace trait PI TAU INF NAN
  Color Gradient Array Dictionary String Vector2 Vector3 Vector4 Texture enabled script changed reference get set call
  connect duplicate free notification tr`.split(/\s+/),
  ...base.match(/(?<=^(?:@export |static )?(?:const|enum|var|func) )\w+/gm)!,
]);

/** Gives the compositor's path, where there are effects. */
export function writeEffects(effects: ExportedEffect[], folder: Folder): string | undefined {
  if (effects.length === 0) return undefined;
  folder.write('scripts/effect.gd', withConstants(base));
  const resource = new TextResource(folder.root);
  const all = effects.map((effect) => {
    const code = effectCodeOf(effect);
    const parameters = effect.shader.parameters.filter(
      (one) => [...code.values, ...code.textures].includes(one) || code.translation.switches.includes(one.name),
    );
    const script = folder.share(`effects/${effect.name}`, 'gd', scriptOf(effect, code, parameters));
    const needs = variantOf(effect.shader, effect.switches).needs();
    const readsGeometry = needs.sceneGeometry || effect.layers !== 'all';
    const values = parameters.map((one) => [memberOf(one), valueOf(one, effect, resource, folder)]);
    return resource.internal('CompositorEffect', effect.name, {
      resource_name: quoted(effect.label),
      effect_callback_type: CALLBACKS[effect.placement],
      access_resolved_color: true,
      needs_normal_roughness: readsGeometry,
      script: resource.external('Script', script),
      layers: POST_LAYERS.indexOf(effect.layers),
      lighting: resource.external('Texture2D', 'lighting.tres'),
      ...(Object.fromEntries(values) as Properties),
    });
  });
  const compositor = { compositor_effects: `Array[CompositorEffect]([${all.join(', ')}])` };
  return folder.write('effects.tres', resource.toResource('Compositor', compositor));
}

function scriptOf({ shader, switches }: ExportedEffect, code: EffectCode, parameters: Parameter[]): string {
  const { translation, values, textures, text } = code;
  const exports = parameters.flatMap((one, at) => [
    ...(one.group === parameters[at - 1]?.group ? [] : [`@export_group(${quoted(one.group ?? '')})`]),
    `## ${describe(one)}`,
    declarationOf(one),
  ]);
  const empties = textures.map(({ name, kind, empty = 'white' }) => {
    return `var _empty_${name} := filled(${made('Color', EMPTY_COLORS[empty])}, ${kind === 'cubeMap'})`;
  });
  const tests = shader.parameters.flatMap((one) => {
    const name = one.kind === 'keyword' ? one.name : filled(one.name);
    const test = one.kind === 'keyword' ? memberOf(one) : `${memberOf(one)} != null`;
    return translation.switches.includes(name)
      ? `"${effectSwitch(name)}": ${parameters.includes(one) ? test : switches[name]}`
      : [];
  });
  const rows = values.map((one) => (one.kind === 'ramp' ? `ramp_rows(${memberOf(one)})` : `[${memberOf(one)}]`));
  const slots = textures.map((one) => {
    const isColor = one.kind === 'colorTexture' || one.kind === 'cubeMap';
    return `[${memberOf(one)}, _empty_${one.name}, ${isColor}, ${!one.clamp}]`;
  });
  const passes = variantOf(shader, switches).passes.map(
    ({ name, scale, height }) => `["${translation.entries[name]!.name}", ${float(scale)}, ${height ?? 0}]`,
  );
  const method = (name: string, type: string, result: string): string =>
    `func _${name}() -> ${type}:\n\treturn ${result}`;
  const listed = (items: string[]): string => `[\n${items.map((item) => `\t\t${item},\n`).join('')}\t]`;

  const head = `@tool\nextends "../scripts/effect.gd"\n## Exported by Celadon from ${basename(shader.path)}.`;
  const parts = [
    [head, exports.join('\n'), empties.join('\n')].filter(Boolean).join('\n\n'),
    tests.length > 0 && method('switches', 'Dictionary', `{ ${tests.join(', ')} }`),
    rows.length > 0 && method('values', 'Array', rows.join(' + ').replaceAll('] + [', ', ')),
    slots.length > 0 && method('textures', 'Array', listed(slots)),
    passes.length > 0 && method('passes', 'Array', listed(passes)),
    method('code', 'String', `"""\n${text.replace(/\\|"/g, '\\$&')}\n"""`),
  ];
  return `${parts.filter(Boolean).join('\n\n\n')}\n`;
}

function declarationOf(parameter: Parameter): string {
  const { kind, range, options, components } = parameter;
  let annotation = kind === 'color' && components === 3 ? '@export_color_no_alpha' : '@export';
  if (kind === 'enum') annotation = `@export_enum(${options!.map(quoted).join(', ')})`;
  if (kind === 'int' && range) annotation = `@export_range(${range.join(', ')})`;
  if (kind === 'float' && range) annotation = `@export_range(${[...range, stepOf(parameter)].map(float).join(', ')})`;
  const type = TYPES[kind] ?? (isTextureKind(kind) ? 'Texture2D' : kind === 'vector' ? `Vector${components}` : kind);
  const initial =
    kind === 'ramp' ? 'Gradient.new()' : isTextureKind(kind) ? 'null' : storedValue(parameter, parameter.default);
  return `${annotation} var ${memberOf(parameter)}: ${type} = ${initial}`;
}

function valueOf(
  parameter: Parameter,
  effect: ExportedEffect,
  resource: TextResource,
  folder: Folder,
): string | undefined {
  const { name, kind } = parameter;
  if (isTextureKind(kind)) return effect.slots[name] && folder.texture(effect.slots[name].image, resource);
  if (kind !== 'ramp') return storedValue(parameter, effect.values[name]);
  const ramp = effect.values[name] as Ramp;
  const sorted = sortedStops(ramp);
  const [offsets, colors] = [sorted.map(({ position }) => position), sorted.flatMap(({ color }) => srgbOf(color))];
  return resource.internal('Gradient', `${effect.name}_${name}`, {
    interpolation_mode: Number(ramp.blend === 'steps'),
    offsets: made('PackedFloat32Array', offsets),
    colors: made('PackedColorArray', colors),
  });
}

function memberOf({ name }: Parameter): string {
  return TAKEN.has(name) || /^(_|resource_|access_|needs_|effect_)/.test(name) ? `${name}_` : name;
}
