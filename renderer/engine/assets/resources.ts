import { toProblem, type Problem } from '#shared/problem';
import type { Claims } from './claims';

/** A load has two steps, so that a save with the same contents skips the costly second one. */
export interface Reading<Value> {
  /** A first load does not wait for it before it builds. */
  fingerprint: Promise<string> | string;
  /** Nor does a load whose size differs from the last one's. */
  size?: number;
  /** Absent when the problems leave nothing to build. */
  build?: () => Promise<Value> | Value;
  problems?: Problem[];
}

/** Calls `dependOn` for each file before reading it, so that a missing one is watched too. */
export type Reader<Value> = (dependOn: (path: string) => void) => Promise<Reading<Value>>;

/** Something made from files. It keeps its last good value when they break. */
export class Resource<Value> {
  value?: Value;
  problems: Problem[] = [];
  files = new Set<string>();
  /** Grows whenever the value or the problems change. */
  revision = 0;
  loading?: Promise<void>;
  private fingerprint?: string;
  private size?: number;
  private stale = false;

  constructor(
    private readonly name: string,
    private readonly reader: Reader<Value>,
    private readonly onChange: () => void,
  ) {
    this.reload();
  }

  /** Loads never overlap, so the newest save always wins. */
  reload(): void {
    this.stale = true;
    this.loading ??= this.loadWhileStale();
  }

  /** Even from the same files. */
  rebuild(): void {
    this.fingerprint = undefined;
    this.reload();
  }

  dispose(): void {
    (this.value as { dispose?: () => void } | undefined)?.dispose?.();
  }

  private async loadWhileStale(): Promise<void> {
    while (this.stale) {
      this.stale = false;
      const { revision } = this;
      await this.load();
      if (!this.stale) this.loading = undefined;
      if (!this.stale || this.revision !== revision) this.onChange();
    }
  }

  private async load(): Promise<void> {
    const files = new Set<string>();
    try {
      const {
        fingerprint,
        size,
        build,
        problems = [],
      } = await this.reader((path) => {
        files.add(path);
        this.files.add(path);
      });
      this.files = files;
      const mayBeSame = this.fingerprint !== undefined && size === this.size;
      if (mayBeSame && (await fingerprint) === this.fingerprint) return;
      // A large file is reported while it is still being written, and half of it is not worth decoding.
      if (this.stale) return;
      const [value, built] = await Promise.all([build?.(), fingerprint]);
      if (build) {
        this.dispose();
        this.value = value;
      }
      this.fingerprint = built;
      this.size = size;
      this.problems = problems;
    } catch (error) {
      this.fingerprint = undefined;
      this.problems = [toProblem(error, this.name)];
    }
    this.revision++;
  }
}

/** Resources by key. Those not asked for since the last `sweep` are disposed by the next. */
export class ResourceCache {
  private readonly all = new Map<string, Resource<unknown>>();
  private readonly held: Resource<unknown>[] = [];
  private marked = new Set<Resource<unknown>>();
  /** Those that were asked for before the last sweep. */
  inUse: Resource<unknown>[] = [];

  constructor(
    private readonly claims: Claims,
    private readonly onChange: () => void,
  ) {}

  use<Value>(key: string, name: string, reader: Reader<Value>): Resource<Value> {
    const resource: Resource<unknown> =
      this.all.get(key) ?? new Resource(name, reader, () => this.isOnlyHeld(resource) || this.onChange());
    this.all.set(key, resource);
    this.claims.make(() => this.marked.add(resource));
    return resource as Resource<Value>;
  }

  peek<Value>(key: string): Value | undefined {
    return this.all.get(key)?.value as Value | undefined;
  }

  /** Keeps resources that nothing uses yet alive until they are loaded and `inspect` has returned. */
  async hold<Value, Result>(resources: Resource<Value>[], inspect: () => Promise<Result> | Result): Promise<Result> {
    for (const resource of resources) {
      this.marked.delete(resource);
      // A failure may date from when nobody watched the file.
      if (resource.problems.length > 0) resource.reload();
    }
    this.held.push(...resources);
    try {
      await Promise.all(resources.map(({ loading }) => loading));
      return await inspect();
    } finally {
      for (const resource of resources) this.held.splice(this.held.indexOf(resource), 1);
      this.onChange();
    }
  }

  sweep(): void {
    for (const [key, resource] of this.all) {
      if (this.marked.has(resource) || resource.loading || this.held.includes(resource)) continue;
      resource.dispose();
      this.all.delete(key);
    }
    this.inUse = [...this.marked];
    this.marked = new Set();
  }

  dependingOn(path: string): Resource<unknown>[] {
    return [...this.all.values()].filter(({ files }) => files.has(path));
  }

  /** Its load changes nothing in the picture, which would be drawn again for nothing. */
  private isOnlyHeld(resource: Resource<unknown>): boolean {
    return this.held.includes(resource) && !this.inUse.includes(resource);
  }
}

export async function fingerprintOf(...contents: ArrayBuffer[]): Promise<string> {
  const digests = await Promise.all(contents.map((bytes) => crypto.subtle.digest('SHA-1', bytes)));
  return digests.map((digest) => new Uint32Array(digest).join()).join();
}
