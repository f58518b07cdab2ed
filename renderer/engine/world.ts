import type { WebGLRenderer } from 'three';
import { awakeEffects } from '#shared/document/after-dark';
import { createProject, type Project } from '#shared/document/project';
import { uniqueProblems, type Problem } from '#shared/problem';
import { constantUniforms, type Tuning } from '#shared/shader/tuning';
import type { AssetHost } from './assets/asset-host';
import { Assets } from './assets/assets';
import type { ShaderUse } from './assets/hang-guard';
import { prepareFrames } from './passes/prepare';
import { DebugView, type ViewRequest } from './scene/debug-view';
import { PostStack } from './scene/post-stack';
import type { Scenery } from './scene/scenery';
import { Sky } from './scene/sky';
import { Stage, type RoleDisplay } from './scene/stage';
import type { Batch } from './shading/batch';
import { BROKEN_SHADER } from './shading/broken-shader';
import type { ShadingContext } from './shading/context';
import { Programs } from './shading/programs';
import type { ScreenEffect } from './shading/screen-effect';
import { ShaderVersions } from './shading/shader-versions';
import { TimeSlice } from './shading/time-slice';
import { NO_VEILS } from './shading/veils';

/** What the engine is asked to be ready to draw. */
export interface Wanted {
  project: Project;
  view?: ViewRequest;
  roles?: RoleDisplay;
  /** Whether the pixel probe is on. */
  probing?: boolean;
  tuning?: Tuning;
  /** Whether a long update may be spread over several tasks, as a window needs. */
  isSliced?: boolean;
}

/** Everything built from the document. `update` is cheap when little has changed, and never waits. */
export class World implements Scenery {
  readonly context: ShadingContext;
  readonly stage: Stage;
  /** Holds the scene in its own roles while `stage` shows others, so that an export can go on. It is never posed. */
  private readonly inOwnRoles: Stage;
  readonly post: PostStack;
  readonly view: DebugView;
  readonly sky = new Sky();
  project = createProject();
  wanted: Wanted = { project: this.project };
  lighting: Scenery['lighting'] = {};
  constants: Scenery['constants'] = {};
  problems: Problem[] = [];
  /** False while a first load or a compile leaves something undrawable. */
  isDrawable = false;
  isCompiling = false;

  constructor(
    renderer: WebGLRenderer,
    host: AssetHost,
    private readonly onChange: () => void,
  ) {
    const onProgress = (): void => {
      this.context.revision++;
      onChange();
    };
    const assets = new Assets(host, renderer, onProgress);
    const programs = new Programs(renderer, assets.claims, onProgress);
    this.context = {
      assets,
      programs,
      versions: new ShaderVersions(assets, host.hangs),
      slice: new TimeSlice(),
      globals: {},
      veils: NO_VEILS,
      revision: 0,
    };
    this.stage = new Stage(this.context);
    this.inOwnRoles = new Stage(this.context);
    this.post = new PostStack(this.context);
    this.view = new DebugView(this.context);
  }

  /** As the document has them, whichever roles are on show. */
  get ownBatches(): Batch[] {
    return (this.inOwnRoles.models.length > 0 ? this.inOwnRoles : this.stage).batches;
  }

  get isLoading(): boolean {
    return this.context.assets.cache.inUse.some(({ loading }) => loading);
  }

  get isSettled(): boolean {
    return this.isDrawable && !this.isLoading;
  }

  get effects(): ScreenEffect[] {
    return [...this.post.all, ...(this.view.effect ? [this.view.effect] : [])];
  }

  get usesTime(): boolean {
    return (
      this.stage.batches.some((batch) => batch.usesTime) ||
      this.effects.some(({ steps }) => steps.some(({ program }) => program.usesTime))
    );
  }

  /** Those that a frame is drawn with, apart from the built-in ones. */
  get usersShaders(): ShaderUse[] {
    const { shader: view, values } = this.view;
    return [
      ...this.stage.batches.map(({ material, setup }) => ({ shader: material.bound.shader, values: setup.look })),
      ...this.post.all,
      ...(view ? [{ shader: view, values }] : []),
    ].filter(({ shader }) => this.context.versions.isUsersOwn(shader));
  }

  update(wanted: Wanted): void {
    const { assets, programs, versions, slice } = this.context;
    const { project } = wanted;
    this.project = project;
    this.wanted = wanted;
    this.context.globals = project.globals;
    this.lighting = this.sky.update(project.environment, assets);
    if (programs.tunedPath !== wanted.tuning?.path) this.context.revision++;
    programs.tunedPath = wanted.tuning?.path;

    const isOnHold = (): boolean => Boolean(wanted.isSliced) && (!this.isDrawable || programs.unfinished.size > 0);
    slice.run([wanted, this.context.revision], isOnHold, () => this.build(wanted));
    if (slice.isCutShort) setTimeout(this.onChange);
    assets.sweep();

    const resources = assets.cache.inUse;
    const { isLoaded } = assets;
    // A program chosen while an image is still on its way would be the wrong variant.
    if (isLoaded) for (const program of programs.unfinished) void program.start();
    this.isCompiling = isLoaded && programs.unfinished.size > 0;
    this.isDrawable = isLoaded && !this.isCompiling && !slice.isCutShort;
    if (!this.isDrawable) return;
    const ofFiles = assets.problems;
    // Where a save cannot even be read, the compiler's errors are those of the save before it.
    const unread = new Set(ofFiles.flatMap(({ severity, file }) => (severity === 'error' ? file : [])));
    const ofPrograms = programs.problems.filter(({ file }) => !unread.has(file));
    this.problems = uniqueProblems([...ofFiles, ...ofPrograms, ...versions.problems]);
    const lastGood = [...versions.retained, ...this.stage.batches.map(({ lastGood }) => lastGood?.shader)];
    this.constants = constantUniforms([...lastGood, ...versions.shown.values()], wanted.tuning);
    programs.keepOnlyFor(new Set([BROKEN_SHADER, ...lastGood, ...resources.map(({ value }) => value)]));
  }

  /** For lights that have moved or changed colour, and so need no other programs: `lightingKey` must be as it was. */
  relight(project: Project): void {
    this.project = project;
    this.lighting = this.sky.update(project.environment, this.context.assets);
  }

  private build({ project, view, roles, probing }: Wanted): void {
    const { programs, versions } = this.context;
    programs.beginUpdate();
    versions.beginUpdate();
    versions.keep('material', project.defaultLook.shader);
    for (const reference of project.views) versions.keep('view', reference);
    this.post.update(awakeEffects(project));
    this.stage.update(project, roles);
    this.inOwnRoles.update(roles ? project : { ...project, models: [] });
    this.view.update(view, this.stage.batches);
    prepareFrames(this, probing);
  }
}
