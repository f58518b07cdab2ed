import type { WebGLRenderer } from 'three';
import { createProject, type Project } from '#shared/document/project';
import type { Problem } from '#shared/problem';
import type { AssetHost } from './assets/asset-host';
import { World, type Wanted } from './world';

/** While files are arriving, this many times an update's duration passes before the next. */
const REST_RATIO = 4;

/** Keeps a world up to date with the document and its files. All the changes of one task make one update. */
export class Follower {
  /** It may be one update behind: `catchUp` gives it up to date. */
  readonly world: World;
  private wanted: Wanted = { project: createProject() };
  private isStale = false;
  private watched = '';
  private restsUntil = 0;
  private postponed?: ReturnType<typeof setTimeout>;
  private readonly waiting: (() => void)[] = [];

  constructor(
    renderer: WebGLRenderer,
    private readonly host: AssetHost,
    private readonly onUpdate: () => void,
  ) {
    this.world = new World(renderer, host, () => this.noteProgress());
  }

  /** Asking in every frame does not hurry a first load's postponed update. */
  get isDrawable(): boolean {
    return (!this.postponed || this.world.isDrawable) && this.catchUp().isDrawable;
  }

  follow(wanted: Wanted): void {
    this.wanted = wanted;
    this.invalidate();
  }

  relight(project: Project): void {
    this.wanted = { ...this.wanted, project };
    this.world.relight(project);
  }

  invalidate(): void {
    this.isStale = true;
    queueMicrotask(() => this.catchUp());
  }

  catchUp(): World {
    if (this.isStale) this.update();
    return this.world;
  }

  async settled(rawWillDo: boolean): Promise<void> {
    const { derived } = this.world.context.assets;
    while (this.postponed || !this.catchUp().isSettled || (!rawWillDo && derived.isBusy))
      await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  async fileChanged(path: string): Promise<Problem[] | undefined> {
    const resources = this.world.context.assets.cache.dependingOn(path);
    const revisions = resources.map(({ revision }) => revision);
    for (const resource of resources) resource.reload();
    await Promise.all(resources.map(({ loading }) => loading));
    await this.settled(true);
    const changed = resources.filter(({ revision }, index) => revisions[index] > 0 && revision !== revisions[index]);
    if (changed.length === 0) return undefined;
    return this.world.problems.filter((problem) =>
      changed.some(({ files, problems }) => files.has(problem.file) || problems.includes(problem)),
    );
  }

  /** An update goes over every material, so one for each of a scene's image files would cost their square. */
  private noteProgress(): void {
    const rest = this.restsUntil - performance.now();
    if (rest <= 0 || !this.world.isLoading) return this.invalidate();
    this.isStale = true;
    this.postponed ??= setTimeout(() => this.catchUp(), rest);
  }

  private update(): void {
    const start = performance.now();
    clearTimeout(this.postponed);
    this.postponed = undefined;
    this.isStale = false;
    this.world.update(this.wanted);

    const files = [...new Set(this.world.context.assets.cache.inUse.flatMap(({ files }) => [...files]))];
    if (files.join('\n') !== this.watched) this.host.watch(files);
    this.watched = files.join('\n');
    for (const wake of this.waiting.splice(0)) wake();
    this.onUpdate();
    this.restsUntil = performance.now() + REST_RATIO * (performance.now() - start);
  }
}
