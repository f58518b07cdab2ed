import { utilityProcess, type UtilityProcess } from 'electron';
import type { ImageTasks } from './worker';
import workerPath from './worker?modulePath';

interface Waiting {
  resolve: (result: never) => void;
  reject: (error: Error) => void;
}

let worker: UtilityProcess | undefined;
let nextId = 0;
const waiting = new Map<number, Waiting>();

/** Runs image work in a process of its own, which starts on first use and again after a crash. */
export function runImageTask<Task extends keyof ImageTasks>(
  task: Task,
  input: Parameters<ImageTasks[Task]>[0],
): Promise<Awaited<ReturnType<ImageTasks[Task]>>> {
  return new Promise((resolve, reject) => {
    const id = nextId++;
    waiting.set(id, { resolve, reject });
    (worker ??= startWorker()).postMessage({ id, task, input });
  });
}

function startWorker(): UtilityProcess {
  return utilityProcess
    .fork(workerPath, [], { serviceName: 'Celadon images', stdio: 'ignore' })
    .on('message', ({ id, result, error }) => {
      const caller = waiting.get(id)!;
      waiting.delete(id);
      if (error === undefined) caller.resolve(result as never);
      else caller.reject(new Error(error));
    })
    .on('exit', () => {
      worker = undefined;
      for (const { reject } of waiting.values()) reject(new Error('the image worker stopped unexpectedly'));
      waiting.clear();
    });
}
