import type { WebGLRenderer } from 'three';
import { FileError, HUNG_SHADER } from '#shared/problem';
import type { ShaderDefinition } from '#shared/shader/definition';
import type { HangGuard, ShaderUse, WorkOutcome } from './assets/hang-guard';
import { gpuFinished } from './gpu/fence';
import { summarize } from './model-summary';
import type { Frame } from './scene/camera';
import { shownLights } from './scene/lights';
import { textureBytesOf } from './status';
import type { World } from './world';

const COMPILE_SECONDS = 90;

/** Tells the guard when the GPU starts and finishes work on users' shaders. */
export class HangWatch {
  private readonly gl: WebGL2RenderingContext;
  private endCompile?: (outcome: WorkOutcome) => void;

  constructor(
    renderer: WebGLRenderer,
    private readonly world: World,
    private readonly guard?: HangGuard,
  ) {
    this.gl = renderer.getContext() as WebGL2RenderingContext;
  }

  /** Call after each update of the world. */
  followCompiling(): void {
    if (this.world.isCompiling) this.endCompile ??= this.begin(this.world.usersShaders, COMPILE_SECONDS);
    else {
      this.endCompile?.(this.outcome('compiled'));
      this.endCompile = undefined;
    }
  }

  async whileCompiling<Result>(shader: ShaderDefinition, work: () => Promise<Result>): Promise<Result> {
    const uses = [{ shader, values: {} }];
    const end = this.begin(uses, 4 * COMPILE_SECONDS);
    const result = await work().finally(() => end?.(this.outcome('compiled')));
    this.throwIfHung(uses);
    return result;
  }

  /** For a compile of the scene's shaders that no update has asked for. */
  async whileRehearsing(compiled: Promise<void>): Promise<void> {
    const end = this.begin(this.world.usersShaders, COMPILE_SECONDS);
    await compiled;
    end?.(this.outcome('compiled'));
  }

  /** Call before drawing. Resolves once the GPU has finished, or the context is lost. */
  async frame(frame: Frame): Promise<void> {
    const { gl, guard } = this;
    if (!guard) return;
    const uses = this.world.usersShaders;
    if (uses.length === 0) return;
    const end = guard.begin(uses, this.secondsFor(frame));
    // After this the caller has sent its draws.
    await undefined;
    await gpuFinished(gl);
    end(this.outcome('drawn'));
  }

  throwIfHung(uses = this.world.usersShaders): void {
    const hung = uses.find((use) => this.guard?.hasHung(use));
    if (hung) throw new FileError(hung.shader.path, HUNG_SHADER);
  }

  private begin(uses: ShaderUse[], allowedSeconds: number): ReturnType<HangGuard['begin']> | undefined {
    return uses.length > 0 ? this.guard?.begin(uses, allowedSeconds) : undefined;
  }

  private outcome(otherwise: WorkOutcome): WorkOutcome {
    return this.gl.isContextLost() ? 'lost' : otherwise;
  }

  /** Many times what the toon shader needs for such a frame in software. */
  private secondsFor({ width, height }: Frame): number {
    const triangles = this.world.stage.models.reduce(
      (sum, { loaded, model }) => sum + summarize(loaded, model).triangles,
      0,
    );
    const lamps = shownLights(this.world.project).reduce((sum, { shadows }) => sum + (shadows ? 0.5 : 0.2), 1);
    return lamps * (20 + (width * height) / 20_000 + triangles / 50_000) + textureBytesOf(this.world) / 25e6;
  }
}
