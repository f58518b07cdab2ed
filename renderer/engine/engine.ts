import type { WebGLRenderer } from 'three';
import type { RecipeName } from '#shared/derived/recipes';
import { createProject, type Project } from '#shared/document/project';
import type { Picture } from '#shared/ipc';
import { hasErrors, type Problem } from '#shared/problem';
import type { ShaderKind } from '#shared/shader/definition';
import type { AssetHost } from './assets/asset-host';
import { Image } from './assets/textures/image';
import { capturePicture } from './capture';
import { compileVariants } from './check-shader';
import { gatherScene, type Gathering, type Viewpoint } from './export/gather-scene';
import { Follower } from './follower';
import { createRenderer, describeGpu, type Gpu } from './gpu/renderer';
import type { Targets } from './gpu/targets';
import { HangWatch } from './hang-watch';
import { LivePicture, type Drawn } from './live/live-picture';
import { Rehearsal } from './live/rehearsal';
import { pictureFrame } from './passes/frames';
import { Painter } from './passes/painter';
import type { Pass } from './passes/pass';
import { Preloader } from './preloader';
import { Probe } from './probe';
import { belongsTo, SceneQueries, type Subject } from './scene-queries';
import type { Frame } from './scene/camera';
import type { Scenery } from './scene/scenery';
import { statusOf, textureBytesOf, type EngineStatus } from './status';
import { Swatches } from './swatches/swatches';
import type { Wanted, World } from './world';

export interface Overlays {
  /** With a view on, the shaded picture shows left of this share of the width. */
  wipe?: number;
  highlight?: Subject[];
}

export interface Statistics {
  draws: number;
  triangles: number;
  programs: number;
  textures: number;
  geometries: number;
  textureBytes: number;
  targetBytes: number;
}

/** Follows a document and draws it. It never writes to the document, and never draws unasked. */
export class Engine {
  readonly scene: SceneQueries;
  readonly preload: Preloader;
  readonly probe: Probe;
  readonly swatches: Swatches;
  private readonly renderer: WebGLRenderer;
  private readonly follower: Follower;
  private readonly world: World;
  private readonly painter: Painter;
  private readonly live: LivePicture;
  private readonly rehearsal: Rehearsal;
  private readonly hangs: HangWatch;

  /** `onUpdate` is called whenever the picture or the status may have changed. */
  constructor(
    private readonly surface: HTMLCanvasElement | WebGLRenderer,
    private readonly host: AssetHost,
    onUpdate: (status: EngineStatus) => void = () => undefined,
  ) {
    this.renderer = 'domElement' in surface ? surface : createRenderer(surface);
    // Software renderers pay for anisotropic filtering many times over.
    Image.anisotropy = this.gpu.isSoftware ? 1 : 8;
    Image.filtersFullFloats = this.renderer.extensions.has('OES_texture_float_linear');
    this.follower = new Follower(this.renderer, host, () => {
      this.hangs.followCompiling();
      onUpdate(statusOf(this.world));
    });
    this.world = this.follower.world;
    this.scene = new SceneQueries(this.follower);
    this.preload = new Preloader(this.world.context.assets);
    this.painter = new Painter(this.renderer, this.world);
    this.hangs = new HangWatch(this.renderer, this.world, host.hangs);
    this.live = new LivePicture(this.renderer, this.world, this.painter);
    this.rehearsal = new Rehearsal(this.renderer, this.world, this.painter, this.hangs);
    this.probe = new Probe(this.world, this.painter);
    this.swatches = new Swatches(this.renderer, this.world, this.hangs);
    this.renderer.domElement.addEventListener('webglcontextrestored', () => this.startAfresh());
  }

  get gpu(): Gpu {
    return describeGpu(this.renderer);
  }

  get isDrawable(): boolean {
    return this.follower.isDrawable;
  }

  get status(): EngineStatus {
    return statusOf(this.follower.catchUp());
  }

  /** Of the last frame drawn. */
  get statistics(): Statistics {
    const { render, memory, programs } = this.renderer.info;
    return {
      draws: render.calls,
      triangles: render.triangles,
      programs: programs?.length ?? 0,
      textures: memory.textures,
      geometries: memory.geometries,
      textureBytes: textureBytesOf(this.world),
      targetBytes: this.live.bytes + this.painter.keptBytes,
    };
  }

  /** Remakes what lived only on the GPU, and reconsiders every shader. */
  startAfresh(): void {
    const { context } = this.world;
    this.painter.forget();
    context.programs.retryFailed();
    context.assets.rebuildCubeMaps();
    context.revision++;
    this.follower.invalidate();
  }

  follow(wanted: Wanted): void {
    this.follower.follow(wanted);
  }

  /** Like `follow`, but far quicker, for a project that differs only in its lights' places and colours. */
  relight(project: Project): void {
    this.follower.relight(project);
  }

  /** Resolves once nothing is loading or compiling, nor being derived unless the sources will do. */
  settled(rawWillDo = false): Promise<void> {
    return this.follower.settled(rawWillDo);
  }

  /** Reloads what depends on a file. Resolves when that is drawable: with its problems, or nothing if it is the same. */
  fileChanged(path: string): Promise<Problem[] | undefined> {
    return this.follower.fileChanged(path);
  }

  async checkShader(kind: ShaderKind, reference: string): Promise<Problem[]> {
    const shader = await this.host.readShader(kind, reference);
    if (hasErrors(shader.problems)) return shader.problems;
    const compiled = await this.hangs.whileCompiling(shader, () => compileVariants(shader, this.renderer));
    return [...shader.problems, ...compiled];
  }

  cancelDeriving(recipe: RecipeName): void {
    this.world.context.assets.derived.cancel(recipe);
  }

  /** All that an export needs, as plain data. Call it once `settled`. */
  gather(viewpoint: Viewpoint): Gathering {
    return gatherScene(this.follower.catchUp(), this.renderer, viewpoint);
  }

  /** Draws to the canvas. Needs `isDrawable`. Only a step of a drag can come out as a draft. */
  draw(frame: Frame, { wipe, highlight }: Overlays = {}, isDragged = false): Drawn {
    const { renderer, world } = this;
    renderer.info.reset();
    void this.hangs.frame(frame);

    const passes = pictureFrame(world, {
      target: 'canvas',
      wipe,
      highlight: highlight && ((batch, part) => belongsTo(highlight, batch, part)),
    });
    return this.live.draw(passes, frame, isDragged);
  }

  endDrag(): void {
    this.live.endDrag();
  }

  /** Compiles what a switch of role would need. Abort it at the next update. */
  rehearseRoles(frameNow: () => Frame, signal: AbortSignal): Promise<void> {
    return this.rehearsal.run(frameNow, signal);
  }

  /** Draws a frame that the caller puts together, as a game does. Needs `isDrawable`. */
  paint(frame: Frame, targets: Targets, passesOf: (scenery: Scenery) => Pass[]): void {
    this.painter.paint(passesOf(this.world), { frame, targets });
  }

  /** Blocks until the GPU has finished what was drawn, for timing. */
  finish(): void {
    const gl = this.renderer.getContext();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  /** Pictures of a series share their targets, which the next draw to the canvas takes over. */
  async capture(frame: Frame, transparent = false, isInSeries = false): Promise<Picture> {
    await this.settled();
    const passes = pictureFrame(this.world, { target: 'screenColors', transparent });
    // A large picture needs the memory.
    if (!isInSeries) this.live.release();
    const watched = this.hangs.frame(frame);
    try {
      return capturePicture(
        frame,
        passes,
        this.painter,
        this.renderer,
        isInSeries ? this.live.lendTargets() : undefined,
      );
    } catch (error) {
      await watched;
      this.hangs.throwIfHung();
      throw error;
    }
  }

  /** Frees all that it holds on the GPU. A renderer that was handed in is left to its owner. */
  dispose(): void {
    this.follow({ project: createProject() });
    this.follower.catchUp();
    this.painter.dispose();
    this.probe.dispose();
    this.swatches.dispose();
    this.live.release();
    this.world.context.programs.keepOnlyFor(new Set());
    if (this.surface !== this.renderer) this.renderer.forceContextLoss();
  }
}
