// The entry point of a process for heavy work on files.
import { toProblem } from '#shared/problem';
import { cleanImage } from '../ao/clean-image';
import { compareBundle, unpackBundle } from '../bundles/unpack';
import { EXPORT_TASKS } from '../exports/exporter';
import { PAINTING_TASKS } from '../painting/tasks';
import { toBrowserImage } from './browser-image';
import { decodeImage, decodeToSrgb, encodePng } from './vips';

const TASKS = {
  decodeImage,
  decodeToSrgb,
  encodePng,
  toBrowserImage,
  cleanImage,
  compareBundle,
  unpackBundle,
  ...EXPORT_TASKS,
  ...PAINTING_TASKS,
};
export type ImageTasks = typeof TASKS;

process.parentPort.on('message', async ({ data: { id, task, input } }) => {
  const reply = (message: object): void => process.parentPort.postMessage({ id, ...message });
  try {
    reply({ result: await TASKS[task as keyof ImageTasks](input, (progress) => reply({ progress })) });
  } catch (error) {
    reply({ problem: toProblem(error, '') });
  }
});
