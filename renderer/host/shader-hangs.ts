import { hashOf } from '#shared/hash';
import type { Channel, Reply, Request } from '#shared/ipc';
import type { ShaderDefinition } from '#shared/shader/definition';
import type { HangGuard, ShaderUse, WorkOutcome } from '../engine/assets/hang-guard';

/** A context lost sooner than this after a frame began was lost for some other reason, such as sleep. */
const SHORTEST_HANG_MS = 1000;

type Ask = <Name extends Channel>(channel: Name, payload: Request<Name>) => Promise<Reply<Name>>;

/** Tells the main process's watchdog of each frame and compile, and sets aside what was new in one that never finishes. */
export class ShaderHangs implements HangGuard {
  private readonly hashes = new WeakMap<ShaderDefinition, string>();
  /** Code goes by its hash, so that the next real edit gets a new chance. Values go by identity, which Undo restores. */
  private readonly drawnCode = new Set<string>();
  private readonly drawnValues = new WeakSet<object>();
  private readonly hungCode = new Set<string>();
  private hungValues = new WeakMap<object, string>();
  /** Oldest first, and of every engine in the page, since they share one GPU. */
  private readonly unfinished = new Map<number, { uses: ShaderUse[]; begunAt: number }>();
  private nextId = 0;

  constructor(private readonly ask: Ask) {}

  /** Takes up those that were hanging when Celadon was last ended. */
  async recall(): Promise<void> {
    for (const hash of await this.ask('gpu:suspects', undefined)) this.hungCode.add(hash);
  }

  forgive(): void {
    this.hungCode.clear();
    this.hungValues = new WeakMap();
  }

  hasHung({ shader, values }: ShaderUse): boolean {
    if (this.hungCode.size === 0 && !this.hungValues.has(values)) return false;
    return this.hungCode.has(this.hashOf(shader)) || this.hungValues.get(values) === this.hashOf(shader);
  }

  begin(uses: ShaderUse[], allowedSeconds: number): (outcome: WorkOutcome) => void {
    const id = this.nextId++;
    this.unfinished.set(id, { uses, begunAt: performance.now() });
    void this.ask('gpu:begin', { id, untried: this.untriedCode(uses), allowedSeconds });

    return (outcome) => {
      void this.ask('gpu:end', id);
      if (outcome === 'lost') return this.blameOldest();
      this.unfinished.delete(id);
      if (outcome !== 'drawn') return;
      for (const { shader, values } of uses) {
        this.drawnCode.add(this.hashOf(shader));
        this.drawnValues.add(values);
      }
    };
  }

  /** New code if there is any, or else new values. Where neither is new, a light or the clock did it, to any of them. */
  private blameOldest(): void {
    const [oldest] = this.unfinished.values();
    this.unfinished.clear();
    if (!oldest || performance.now() - oldest.begunAt < SHORTEST_HANG_MS) return;
    const newCode = this.untriedCode(oldest.uses);
    const newValues = oldest.uses.filter(({ values }) => !this.drawnValues.has(values));
    if (newCode.length > 0) for (const hash of newCode) this.hungCode.add(hash);
    else if (newValues.length > 0)
      for (const { shader, values } of newValues) this.hungValues.set(values, this.hashOf(shader));
    else for (const { shader } of oldest.uses) this.hungCode.add(this.hashOf(shader));
  }

  private untriedCode(uses: ShaderUse[]): string[] {
    return [...new Set(uses.map(({ shader }) => this.hashOf(shader)))].filter((hash) => !this.drawnCode.has(hash));
  }

  private hashOf(shader: ShaderDefinition): string {
    if (!this.hashes.has(shader)) this.hashes.set(shader, hashOf(shader.lines.join('\n')));
    return this.hashes.get(shader)!;
  }
}
