import { messageOf } from '#shared/problem';
import { decodeImage, encodePng } from './vips';

const TASKS = { decodeImage, encodePng };
export type ImageTasks = typeof TASKS;

process.parentPort.on('message', async ({ data: { id, task, input } }) => {
  try {
    process.parentPort.postMessage({ id, result: await TASKS[task as keyof ImageTasks](input) });
  } catch (error) {
    process.parentPort.postMessage({ id, error: messageOf(error) });
  }
});
