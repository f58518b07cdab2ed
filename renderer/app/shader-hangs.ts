import { strToU8 } from 'fflate';
import { hashOf } from '#shared/bundle/format';
import type { Channel, Reply, Request } from '#shared/ipc';
import type { ShaderDefinition } from '#shared/shader/definition';
import type { HangGuard, WorkOutcome } from '../engine/hang-watch';

/** A context lost sooner than this after a frame began was lost for some other reason, such as sleep. */
const SHORTEST_HANG_MS = 1000;

type Ask = <Name extends Channel>(channel: Name, payload: Request<Name>) => Promise<Reply<Name>>;

/** Tells the main process's watchdog of each frame and compile, and sets aside the shaders of one that never finishes. */
export class ShaderHangs implements HangGuard {
  private readonly hashes = new WeakMap<ShaderDefinition, string>();
  private readonly tried = new Set<string>();
  private readonly setAside = new Set<string>();
  /** Oldest first, and of every engine in the page, since they share one GPU. */
  private readonly drawings = new Map<number, { suspects: string[]; begunAt: number }>();
  private nextId = 0;

  constructor(private readonly ask: Ask) {}

  /** Takes up those that were hanging when Celadon was last ended. */
  async recall(): Promise<void> {
    for (const hash of await this.ask('gpu:suspects', undefined)) this.setAside.add(hash);
  }

  forgive(): void {
    this.setAside.clear();
  }

  hasHung(shader: ShaderDefinition): boolean {
    return this.setAside.size > 0 && this.setAside.has(this.hashOf(shader));
  }

  begin(shaders: ShaderDefinition[], allowedSeconds: number): (outcome: WorkOutcome) => void {
    const id = this.nextId++;
    const all = shaders.map((shader) => this.hashOf(shader));
    const untried = all.filter((hash) => !this.tried.has(hash));
    // Where all have drawn before, a value has made one of them hang.
    this.drawings.set(id, { suspects: untried.length > 0 ? untried : all, begunAt: performance.now() });
    void this.ask('gpu:begin', { id, untried, allowedSeconds });

    return (outcome) => {
      void this.ask('gpu:end', id);
      if (outcome === 'lost') return this.blameOldest();
      this.drawings.delete(id);
      if (outcome === 'drawn') for (const hash of all) this.tried.add(hash);
    };
  }

  private blameOldest(): void {
    const [oldest] = this.drawings.values();
    this.drawings.clear();
    if (oldest && performance.now() - oldest.begunAt > SHORTEST_HANG_MS)
      for (const hash of oldest.suspects) this.setAside.add(hash);
  }

  /** By its code, so that the next real edit gets a new chance. */
  private hashOf(shader: ShaderDefinition): string {
    if (!this.hashes.has(shader)) this.hashes.set(shader, hashOf(strToU8(shader.lines.join('\n'))));
    return this.hashes.get(shader)!;
  }
}
