import { utilityProcess, type UtilityProcess } from 'electron';
import { toError } from '#shared/problem';
import type { ImageTasks } from './worker';
import workerPath from './worker?modulePath';

/** WebAssembly never gives memory back, so an idle process is ended. */
const IDLE_MS = 20_000;

/** Holds a hash of the worker's code. */
export const IMAGE_WORKER_PATH = workerPath;

interface Waiting {
  resolve: (result: never) => void;
  reject: (error: Error) => void;
  onProgress?: (fraction: number) => void;
}

/** Runs image work in a process of its own, which starts on first use and again after a crash. */
export class ImageProcess {
  private child?: UtilityProcess;
  private idle?: NodeJS.Timeout;
  private nextId = 0;
  private readonly waiting = new Map<number, Waiting>();

  constructor(private readonly name: string) {}

  run<Task extends keyof ImageTasks>(
    task: Task,
    input: Parameters<ImageTasks[Task]>[0],
    onProgress?: Waiting['onProgress'],
  ): Promise<Awaited<ReturnType<ImageTasks[Task]>>> {
    return new Promise((resolve, reject) => {
      clearTimeout(this.idle);
      const id = this.nextId++;
      this.waiting.set(id, { resolve, reject, onProgress });
      (this.child ??= this.start()).postMessage({ id, task, input });
    });
  }

  /** Ends the process at once, and fails what it was doing. */
  stop(reason: string): void {
    const { child } = this;
    this.child = undefined;
    if (child && !child.kill()) child.once('spawn', () => child.kill());
    for (const { reject } of this.waiting.values()) reject(new Error(reason));
    this.waiting.clear();
  }

  private start(): UtilityProcess {
    const child = utilityProcess.fork(workerPath, [], { serviceName: `Celadon ${this.name}`, stdio: 'ignore' });
    child.on('exit', () => child === this.child && this.stop(`the ${this.name} stopped unexpectedly`));
    child.on('message', ({ id, progress, result, problem }) => {
      const caller = this.waiting.get(id);
      if (progress !== undefined) return caller?.onProgress?.(progress);
      if (problem === undefined) caller?.resolve(result as never);
      else caller?.reject(toError(problem));
      if (this.waiting.delete(id) && this.waiting.size === 0) this.idle = setTimeout(() => this.stop('idle'), IDLE_MS);
    });
    return child;
  }
}

const shared = new ImageProcess('image worker');
export const runImageTask = shared.run.bind(shared);
