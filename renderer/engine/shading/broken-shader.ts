import { readShader } from '#shared/shader/reflect';

const SOURCE = `vec4 shade(Surface s) {
  return vec4(vec3(1.0, 0.0, 0.8) * (0.3 + 0.5 * abs(dot(s.geometricNormal, s.view))), 1.0);
}`;

/** Drawn where a material's shader has never compiled. */
export const BROKEN_SHADER = readShader('/broken.glsl', { libraryFolder: '/', readText: () => SOURCE });
