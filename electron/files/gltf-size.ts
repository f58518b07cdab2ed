const MAX_VERTICES = 50e6;
const MAX_UNPACKED_MEGABYTES = 2000;
const COMPONENTS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };
const COMPONENT_BYTES: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2 };

export interface GltfSizes {
  accessors?: { count: number; type: string; componentType: number }[];
  bufferViews?: { byteLength: number }[];
  meshes?: { primitives?: { attributes?: { POSITION?: number } }[] }[];
}

/** Compression and sparse accessors let a small file ask for any amount of memory, so its own counts are checked first. */
export function oversizeOf({ accessors = [], bufferViews = [], meshes = [] }: GltfSizes): string | undefined {
  const positions = meshes.flatMap(({ primitives = [] }) => primitives.map(({ attributes }) => attributes?.POSITION));
  const vertices = sum([...new Set(positions)].map((index) => accessors[index ?? -1]?.count));
  if (vertices > MAX_VERTICES)
    return `the model has ${vertices.toLocaleString('en')} vertices, and the limit is ${MAX_VERTICES / 1e6} million`;

  const bytes = Math.max(
    sum(
      accessors.map(
        ({ count, type, componentType }) => count * COMPONENTS[type] * (COMPONENT_BYTES[componentType] ?? 4),
      ),
    ),
    sum(bufferViews.map(({ byteLength }) => byteLength)),
  );
  if (bytes > MAX_UNPACKED_MEGABYTES * 2 ** 20) return `the model unpacks to more than ${MAX_UNPACKED_MEGABYTES} MB`;
}

function sum(numbers: (number | undefined)[]): number {
  return numbers.reduce((total: number, number) => total + (Math.abs(number ?? 0) || 0), 0);
}
