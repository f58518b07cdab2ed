// The entry point of an image process.
import { messageOf } from '#shared/problem';
import { cleanImage } from '../ao/clean-image';
import { decodeImage, encodePng } from './vips';

const TASKS = { decodeImage, encodePng, cleanImage };
export type ImageTasks = typeof TASKS;

process.parentPort.on('message', async ({ data: { id, task, input } }) => {
  const reply = (message: object): void => process.parentPort.postMessage({ id, ...message });
  try {
    reply({ result: await TASKS[task as keyof ImageTasks](input, (progress) => reply({ progress })) });
  } catch (error) {
    reply({ error: messageOf(error) });
  }
});
