// The page behind the commands that need an engine or its readers.
import type { Request } from '#shared/ipc';
import { toProblem, UsageError } from '#shared/problem';
import { createQueue } from '#shared/queue';
import { assetHost, listen, request } from '../host/main-process';
import { Engine } from '../engine/engine';
import { check } from './check';
import { cleanAll } from './clean';
import { exportJob } from './export';
import { render } from './render';

let engine: Engine | undefined;
/** Absent unless the command watches. */
let jobFiles: string[] | undefined;
let sceneFiles: string[] = [];

function watch(paths = sceneFiles): void {
  sceneFiles = paths;
  if (jobFiles) assetHost.watch([...jobFiles, ...paths]);
}

/** The job as last run, to tell a save of the project from a repeat of the same text. */
let lastJob = '';

async function runJob(onlyIfEdited = false): Promise<void> {
  let report: Request<'job:report'>;
  try {
    const job = await request('job:take').finally(async () => {
      jobFiles = await request('job:watched');
      watch();
    });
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

const inTurn = createQueue();
void inTurn(runJob);
listen('file:changed', ({ path }) =>
  inTurn(async () => {
    const isDifferent = await engine?.fileChanged(path);
    if (isDifferent || jobFiles?.includes(path)) await runJob(!isDifferent);
  }),
);
