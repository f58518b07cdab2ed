// Forward+ stores 127 levels of roughness beside the normals. No look is lit by it, so it tells effects about the material.
import type { ExportedMaterial } from '../scene';

/** In this order, a game's own roughness of 0.05 reads as a plain background surface, and 0.1 lies past the last mark. */
const WEIGHTS = [0, 1, 0.5];

/** From 1 to 12, so only a very glossy material of a game's own can be misread. */
export function markOf({ role, inputs }: ExportedMaterial): number {
  const weight = Math.min(Math.round(2 * Number(inputs.inkWeight ?? 1)) / 2, 1);
  return 1 + 4 * WEIGHTS.indexOf(weight) + 2 * Number(role === 'foreground') + Number(inputs.inkInside !== false);
}

/** For Godot's language and for GLSL. */
export const READ_MARK = `// Whether a surface is in the foreground, its Ink inside and its Ink weight, from the alpha of its stored normal.
vec3 celadon_readMark(float stored) {
	int mark = int(round(min(stored, 1.0 - stored) * 255.0)) - 1;
	if (mark < 0 || mark > 11) {
		return vec3(0.0, 1.0, 1.0);
	}
	return vec3(float((mark >> 1) & 1), float(mark & 1), vec3(${WEIGHTS.map((weight) => weight.toFixed(1)).join(', ')})[mark >> 2]);
}`;
