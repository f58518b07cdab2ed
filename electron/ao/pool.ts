import type { Worker } from 'node:worker_threads';
import type { Jobs } from './jobs';

/** Worker threads for one map. The first failure rejects every job, running or later. */
export class Pool {
  readonly workers: Worker[] = [];
  private readonly failed: Promise<never>;
  private fail!: (reason: unknown) => void;
  private readonly onExit = (code: number): void =>
    this.fail(new Error(`An AO cleaning worker stopped early, with exit code ${code}.`));
  private readonly onError = (cause: unknown): void => {
    const reason = cause instanceof Error ? cause.message : String(cause);
    this.fail(new Error(`An AO cleaning worker crashed: ${reason}`, { cause }));
  };

  constructor() {
    this.failed = new Promise((_, reject) => (this.fail = reject));
    // It may reject while no job is waiting, as it does when the pool closes.
    this.failed.catch(() => undefined);
  }

  add(worker: Worker): void {
    this.workers.push(worker.on('error', this.onError).on('exit', this.onExit));
  }

  /** A worker takes one job at a time. */
  run<Kind extends keyof Jobs>(worker: Worker, kind: Kind, input: Jobs[Kind]['input']): Promise<Jobs[Kind]['result']> {
    const answered = new Promise<Jobs[Kind]['result']>((resolve) => worker.once('message', resolve));
    worker.postMessage({ kind, input });
    return Promise.race([this.failed, answered]);
  }

  /** Hands each item to the next worker that is free. The first worker joins in once `firstIsBusy` has settled. */
  async deal<Item>(
    items: Item[],
    work: (worker: Worker, item: Item) => Promise<void>,
    firstIsBusy?: Promise<unknown>,
  ): Promise<void> {
    const waiting = items.values();
    await Promise.all(
      this.workers.map(async (worker, index) => {
        if (index === 0) await firstIsBusy;
        for (const item of waiting) await work(worker, item);
      }),
    );
  }

  /** Ends all workers but the first, which frees their memory. They must be idle. */
  async shrinkToOne(): Promise<void> {
    await Promise.all(this.workers.splice(1).map((worker) => worker.off('exit', this.onExit).terminate()));
  }

  /** Gives up its workers, which must be idle, for another map. */
  release(): Worker[] {
    return this.workers.splice(0).map((worker) => worker.off('error', this.onError).off('exit', this.onExit));
  }

  /** Stops the workers, in the middle of a job if need be. */
  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }
}
