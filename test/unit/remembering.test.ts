import { rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { remembering } from '../../electron/files/remembering';
import { readShader } from '#shared/shader/reflect';
import { shaderOf, useFolder } from '../support/workspace';

const folder = useFolder();

it('reads a shader again only when it or an include changes, comes or goes', () => {
  const read = remembering((path, readText) => readShader(path, { libraryFolder: folder.path('lib'), readText }));
  const path = folder.write('look.glsl', shaderOf('vec3(level)', '#include "level.glsl"'));
  const missing = read(path);
  expect(missing.problems).toHaveLength(1);
  expect(read(path)).toBe(missing);

  for (const level of ['0.1', '0.2']) {
    folder.write('level.glsl', `const float level = ${level};`);
    const shader = read(path);
    expect([shader.problems, shader.lines.join()]).toEqual([[], expect.stringContaining(level)]);
    folder.write('level.glsl', `const float level = ${level};`);
    expect(read(path)).toBe(shader);
  }
  rmSync(folder.path('level.glsl'));
  expect(read(path).problems).toEqual(missing.problems);
});
