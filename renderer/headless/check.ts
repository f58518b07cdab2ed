import { Bundle } from '#shared/bundle/bundle';
import { fileTypeOf } from '#shared/file-types';
import { toProblem, uniqueProblems, type Problem } from '#shared/problem';
import type { CheckJob } from '#shared/render-job';
import { checkBundle } from '../bundles/bundle-renders';
import type { Engine } from '../engine/engine';
import { assetHost } from '../host/main-process';
import { loadProject } from './load-project';

/** `celadon check`. */
export async function check(engine: Engine, { shaders, bundles, projects }: CheckJob): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const path of shaders)
    problems.push(...(await engine.checkShader('material', path).catch((error: unknown) => [toProblem(error, path)])));
  for (const path of bundles) {
    try {
      problems.push(...(await checkBundle(new Bundle(new Uint8Array(await assetHost.readFile(path)), path))));
    } catch (error) {
      problems.push(toProblem(error, path));
    }
  }
  for (const { path, project } of projects) {
    const loaded = await loadProject(engine, project, path, true);
    // A preset's values have been checked against its own file.
    problems.push(...engine.status.problems, ...(fileTypeOf(path) === 'preset' ? [] : loaded.problems));
    for (const view of project.views) problems.push(...(await engine.checkShader('view', view)));
  }
  return uniqueProblems(problems);
}
