// What the engines' adapters share of `modelHead()`.
import { IDENTITY } from '../model/mesh-data';
import type { ShaderDefinition } from '../shader/definition';
import { coveringVariants } from '../shader/switches';
import type { ExportedHead } from './scene';

const PLAIN_HEAD: ExportedHead = {
  transform: IDENTITY,
  landmarks: [-0.35, 0, -0.8, 0.6],
  isFound: false,
};

/** Under any of its keywords, and not by a function or struct of its own that has the name. */
export function asksForHead(shader: ShaderDefinition): boolean {
  const namesHead = shader.lines.some((line) => line.includes('Head'));
  return namesHead && coveringVariants(shader).some((variant) => variant.needsToCompile.head);
}

/**
 * A head as the five vectors that a material holds, by name. `headX.w` is 0 for the mesh's own space, and a script that
 * gives the world's makes it 1. `headCentre.w` is 1 where the head is found.
 */
export function headVectors({ transform, landmarks, isFound }: ExportedHead = PLAIN_HEAD): Record<string, number[]> {
  const column = (at: number, w = 0): number[] => [...transform.slice(4 * at, 4 * at + 3), w];
  return {
    headX: column(0),
    headY: column(1),
    headZ: column(2),
    headCentre: column(3, Number(isFound)),
    headLandmarks: landmarks,
  };
}
