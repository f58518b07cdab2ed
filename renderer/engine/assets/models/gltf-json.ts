import type { GLTF } from '@gltf-transform/core';

/** A glTF file's JSON, with its extensions left untyped. */
export type GltfJson = Omit<GLTF.IGLTF, 'asset'>;

/** The standard input's words for glTF's. */
export const ALPHA_MODES: Record<string, string> = { MASK: 'cutout', BLEND: 'blend' };

export function extensionIn<Contents>(owner: GLTF.IProperty | undefined, name: string): Contents | undefined {
  return owner?.extensions?.[name] as Contents | undefined;
}

/** The indices of a scene's nodes, at any depth. */
export function nodesIn({ nodes = [], scenes = [] }: GltfJson, scene: number): Set<number> {
  const found = new Set(scenes[scene]?.nodes);
  for (const node of found) for (const child of nodes[node]?.children ?? []) found.add(child);
  return found;
}
