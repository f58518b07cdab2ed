// Unity reads only its own narrow kind of YAML, which a general library does not write: tagged documents, lists level
// with their key, vectors and references on one line, and long hex strings bare.
import { bytesToHex } from '@noble/hashes/utils.js';

export type Yaml = string | number | boolean | Bare | Yaml[] | { [key: string]: Yaml };

/** Written as it is. */
export class Bare {
  constructor(readonly text: string) {}
}

/** One object of a scene, a prefab or an asset. */
export interface UnityObject {
  kind: keyof typeof CLASS_IDS;
  id: number;
  fields: Record<string, Yaml>;
}

export const CLASS_IDS = {
  GameObject: 1,
  Transform: 4,
  Camera: 20,
  Material: 21,
  MeshRenderer: 23,
  Texture2D: 28,
  MeshFilter: 33,
  Mesh: 43,
  Shader: 48,
  AnimationClip: 74,
  Cubemap: 89,
  RenderSettings: 104,
  Light: 108,
  Animation: 111,
  MonoBehaviour: 114,
  MonoScript: 115,
  SkinnedMeshRenderer: 137,
  PrefabInstance: 1001,
};

export const NOTHING = new Bare('{fileID: 0}');

/** The id of the one object in a file. */
export function mainId(kind: keyof typeof CLASS_IDS): number {
  return CLASS_IDS[kind] * 100_000;
}

/** To an object of the same file. */
export function local(id: number): Bare {
  return new Bare(`{fileID: ${id}}`);
}

/** Type 2 is a file that Unity reads as it is, and 3 one that it imports. */
export function external(id: number, guid: string, type: 2 | 3): Bare {
  return new Bare(`{fileID: ${id}, guid: ${guid}, type: ${type}}`);
}

export function vector(values: ArrayLike<number>, keys = 'xyzw'): Bare {
  return new Bare(`{${Array.from(values, (value, at) => `${keys[at]}: ${numberText(value)}`).join(', ')}}`);
}

export function hex(bytes: Uint8Array): Bare {
  return new Bare(bytesToHex(bytes));
}

export function unityFile(objects: UnityObject[]): string {
  const documents = objects.map(
    ({ kind, id, fields }) => `--- !u!${CLASS_IDS[kind]} &${id}\n${yamlText({ [kind]: fields })}`,
  );
  return `%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n${documents.join('')}`;
}

export function yamlText(fields: Record<string, Yaml>): string {
  const lines: string[] = [];
  function write(map: Record<string, Yaml>, indent: string, first: string): void {
    for (const [at, [key, value]] of Object.entries(map).entries()) {
      const head = `${at === 0 ? first : indent}${key}:`;
      const text = scalarText(value);
      lines.push(text === undefined ? head : `${head} ${text}`);
      if (text !== undefined) continue;
      if (!Array.isArray(value)) write(value as Record<string, Yaml>, `${indent}  `, `${indent}  `);
      else
        for (const item of value) {
          const itemText = scalarText(item);
          if (itemText === undefined) write(item as Record<string, Yaml>, `${indent}  `, `${indent}- `);
          else lines.push(`${indent}- ${itemText}`);
        }
    }
  }
  write(fields, '', '');
  return `${lines.join('\n')}\n`;
}

function scalarText(value: Yaml): string | undefined {
  if (value instanceof Bare) return value.text;
  if (typeof value === 'string') return /^([a-z_][\w./ ]*\w|[a-z]|)$/i.test(value) ? value : escaped(value);
  if (typeof value !== 'object') return numberText(Number(value));
  return Object.keys(value).length > 0 ? undefined : Array.isArray(value) ? '[]' : '{}';
}

function escaped(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function numberText(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(8)));
}
