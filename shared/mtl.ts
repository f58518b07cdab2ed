import type { MapName } from './shader/standard-inputs';

export interface MtlMap {
  file: string;
  scale: [number, number];
  offset: [number, number];
  clamp: boolean;
}

export interface MtlMaterial {
  name: string;
  /** Statements such as `Kd` and `d`, by lower-case name. */
  numbers: Map<string, number[]>;
  maps: Partial<Record<MapName, MtlMap>>;
}

const MAP_STATEMENTS = new Map<string, MapName>([
  ['map_kd', 'albedoMap'],
  ['map_ke', 'emissionMap'],
  ['map_d', 'opacityMap'],
  ['norm', 'normalMap'],
  // Blender writes normal maps here. A true height map goes under `bump`, which has no slot.
  ['map_bump', 'normalMap'],
]);

const MAP_OPTION = /^-(\w+)((?:\s+(?:on|off|[-+]?[\d.]+(?:e[-+]?\d+)?|(?<=-(?:imfchan|type)\s+)\w+)(?=\s))+)\s+/i;

/** The material libraries that an OBJ file names. A name may contain spaces, so only `.mtl` ends one. */
export function materialLibrariesOf(obj: string): string[] {
  return [...obj.matchAll(/^[ \t]*mtllib[ \t]+(\S(?:.*\S)?)/gm)].flatMap(([, names]) =>
    names.split(/(?<=\.mtl"?)\s+/i).map(unquote),
  );
}

/** Both processes read MTL files: one to learn which images they name, the other to build materials. */
export function parseMtl(text: string): MtlMaterial[] {
  const materials: MtlMaterial[] = [];
  for (const [, word, rest] of text.matchAll(/^[ \t]*(\w+)[ \t]+(\S(?:.*\S)?)/gm)) {
    const statement = word.toLowerCase();
    const material = materials.at(-1);
    if (statement === 'newmtl') materials.push({ name: rest, numbers: new Map(), maps: {} });
    else if (material && MAP_STATEMENTS.has(statement)) material.maps[MAP_STATEMENTS.get(statement)!] = parseMap(rest);
    else {
      const numbers = rest.split('#')[0].trim().split(/\s+/).map(Number);
      if (numbers.every(Number.isFinite)) material?.numbers.set(statement, numbers);
    }
  }
  return materials;
}

function parseMap(text: string): MtlMap {
  const map: MtlMap = { file: text, scale: [1, 1], offset: [0, 0], clamp: false };
  for (let option; (option = MAP_OPTION.exec(map.file)); map.file = map.file.slice(option[0].length)) {
    const [first, second] = option[2].trim().split(/\s+/);
    if (option[1] === 's') map.scale = [Number(first), Number(second ?? 1)];
    if (option[1] === 'o') map.offset = [Number(first), Number(second ?? 0)];
    if (option[1] === 'clamp') map.clamp = first === 'on';
  }
  return { ...map, file: unquote(map.file) };
}

function unquote(name: string): string {
  return name.replace(/^"(.*)"$/, '$1');
}
