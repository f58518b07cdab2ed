import type { Needs } from '../shader/variant';

/** An engine's depth and normals say little of the material that drew them. */
export function inkLosses({ sceneGeometry, fields }: Needs): Record<string, boolean> {
  return {
    'the borders between materials (ScenePoint.materialId)': sceneGeometry && fields.has('materialId'),
    "each material's Ink map": sceneGeometry && fields.has('inkWeight'),
  };
}
