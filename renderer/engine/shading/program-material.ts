import type { RawShaderMaterial } from 'three';
import { setUniforms } from '../gpu/material';
import type { Program } from './program';

/** A program, and the three.js material that holds values for it. */
export interface ProgramMaterial {
  program: Program;
  material: RawShaderMaterial;
}

/** Takes over `earlier`: its material is used again if the program is the same, and otherwise freed. */
export function programMaterial(
  program: Program,
  values: Record<string, unknown>,
  earlier?: ProgramMaterial,
): ProgramMaterial {
  if (earlier?.program !== program) earlier?.material.dispose();
  const material = earlier?.program === program ? earlier.material : program.createMaterial();
  setUniforms(material.uniforms, values);
  return { program, material };
}
