// Godot's text formats: .tres, .tscn, .import and project.godot.
import { sha256 } from '@noble/hashes/sha2.js';
import { strToU8 } from 'fflate';
import { linearToSrgb, toLinearRgba } from '../../color';

/** Values as Godot writes them, by key. One that is undefined is left out. */
export type Properties = Record<string, string | number | boolean | undefined>;

/** With a point, which is how Godot tells a float from an int, in resources and in shaders. */
export function float(value: number): string {
  const text = String(Number(value.toPrecision(8)));
  return /[.e]/.test(text) ? text : `${text}.0`;
}

export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

/** Such as `Vector3(0.0, 1.0, 0.0)`. */
export function made(type: string, numbers: readonly number[]): string {
  return `${type}(${numbers.map(float).join(', ')})`;
}

/** Godot's colours are sRGB, even above 1. */
export function srgbOf(color: string | number[]): number[] {
  return toLinearRgba(color).map((value, channel) => Number((channel < 3 ? linearToSrgb(value) : value).toFixed(6)));
}

/** From a `mat3`, column by column. Godot writes rows. */
export function basis(columns: readonly number[]): string {
  return made('Basis', rowsOf(columns, 3));
}

/** From a `mat4`, column by column. */
export function transform(columns: readonly number[]): string {
  return made('Transform3D', [...rowsOf(columns, 4), ...columns.slice(12, 15)]);
}

/** The same for the same path, so that a game's references outlive a new export. */
export function uidOf(path: string): string {
  const bytes = sha256(strToU8(encodeURI(path))).slice(0, 12);
  // Twelve digits of Godot's base 34 fit its 63 bits. A leading "a" is a zero, which it would drop.
  const digits = [...bytes].map((byte) => 'bcdefghijklmnopqrstuvwxy012345678'[byte % 33]);
  return `uid://${digits.join('')}`;
}

export function section(head: string, properties: Properties = {}, equals = ' = '): string {
  const lines = Object.entries(properties).flatMap(([key, value]) => (value === undefined ? [] : key + equals + value));
  return `[${head}]\n${lines.map((line) => `${line}\n`).join('')}`;
}

/** Gathers what a resource or a scene refers to, while its properties are worked out. */
export class TextResource {
  private readonly externals = new Map<string, string>();
  private readonly sections: string[] = [];

  /** @param root Our folder as Godot spells it. */
  constructor(private readonly root: string) {}

  external(type: string, path: string): string {
    if (!this.externals.has(path)) this.externals.set(path, type);
    return `ExtResource("${[...this.externals.keys()].indexOf(path) + 1}")`;
  }

  internal(type: string, id: string, properties: Properties): string {
    this.sections.push(section(`sub_resource type="${type}" id="${id}"`, properties));
    return `SubResource("${id}")`;
  }

  toResource(type: string, properties: Properties): string {
    return this.text(`gd_resource type="${type}"`, [section('resource', properties)]);
  }

  toScene(nodes: string[]): string {
    return this.text('gd_scene', nodes);
  }

  private text(head: string, body: string[]): string {
    const externals = [...this.externals].map(([path, type], at) =>
      section(`ext_resource type="${type}" path=${quoted(this.root + path)} id="${at + 1}"`),
    );
    return [section(`${head} format=3`), externals.join(''), ...this.sections, ...body].filter(Boolean).join('\n');
  }
}

function rowsOf(columns: readonly number[], size: number): number[] {
  return [0, 1, 2].flatMap((row) => [0, 1, 2].map((column) => columns[column * size + row]));
}
