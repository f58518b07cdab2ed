// The entry point of a worker thread. It answers each job with one message; an exception ends the thread.

import { parentPort } from 'node:worker_threads';
import { cleanTile } from '#shared/ao/clean-tile';
import { fillGutter } from '#shared/ao/gutter';
import { measureMapNoise } from '#shared/ao/map-noise';
import { Simd } from '#shared/ao/simd';
import { surveyTile } from '#shared/ao/survey';
import type { JobMessage, Jobs } from './jobs';

let simd: Simd | undefined;

parentPort?.on('message', (job: JobMessage) => parentPort?.postMessage(perform(job)));

function perform({ kind, input }: JobMessage): Jobs[keyof Jobs]['result'] {
  switch (kind) {
    case 'survey':
      return surveyTile(input.map, input.tile, input.traits);
    case 'measure':
      return measureMapNoise(input.map);
    case 'clean':
      simd ??= new Simd(input.kernels);
      return cleanTile(simd, input.map, input.tile, input.plan, input.output);
    case 'fillGutter':
      return fillGutter(input.map);
  }
}
