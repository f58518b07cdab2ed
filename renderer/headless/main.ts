// The page behind `celadon render` and `celadon check`.
import { Bundle } from '#shared/bundle/bundle';
import type { Request } from '#shared/ipc';
import { toProblem, uniqueProblems, UsageError, type Problem } from '#shared/problem';
import type { CheckJob } from '#shared/render-job';
import { assetHost, listen, request } from '../app/main-process';
import { checkBundle } from '../bundles/bundle-renders';
import { Engine } from '../engine/engine';
import { cleanAll } from './clean';
import { exportJob } from './export';
import { render } from './render';

const jobFiles = await request('job:watched');
let engine: Engine | undefined;

function watch(paths: string[]): void {
  if (jobFiles.length > 0) assetHost.watch([...jobFiles, ...paths]);
}

async function check(engine: Engine, { shaders, bundles, projects }: CheckJob): Promise<Problem[]> {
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
  for (const { project } of projects) {
    engine.follow({ project });
    await engine.settled();
    problems.push(...engine.status.problems);
    for (const view of project.views) problems.push(...(await engine.checkShader('view', view)));
  }
  return uniqueProblems(problems);
}

/** The job as last run, to tell a save of the project from a repeat of the same text. */
let lastJob = '';

async function runJob(onlyIfEdited = false): Promise<void> {
  let report: Request<'job:report'>;
  try {
    const job = await request('job:take');
    if (onlyIfEdited && JSON.stringify(job) === lastJob) return;
    lastJob = JSON.stringify(job);
    if ('clean' in job) report = { problems: await cleanAll(job.clean) };
    else {
      engine ??= new Engine(document.createElement('canvas'), { ...assetHost, watch });
      report =
        'render' in job
          ? await render(engine, job.render)
          : { problems: await ('check' in job ? check(engine, job.check) : exportJob(engine, job.export)) };
    }
  } catch (error) {
    lastJob = '';
    report = { problems: [toProblem(error, '')], wrongUsage: error instanceof UsageError };
  }
  await request('job:report', report);
}

watch([]);
let queue = runJob();
listen('file:changed', ({ path }) => {
  queue = queue.then(async () => {
    const isDifferent = await engine?.fileChanged(path);
    if (isDifferent || jobFiles.includes(path)) await runJob(!isDifferent);
  });
});
