import type { WebGLRenderer } from 'three';
import type { Role } from '#shared/document/project';
import { isSameValue } from '#shared/document/values';
import { isTextureKind } from '#shared/shader/definition';
import { valueForRole } from '#shared/shader/parameter-values';
import { gpuFinished } from '../gpu/fence';
import { Targets } from '../gpu/targets';
import type { HangWatch } from '../hang-watch';
import { pictureFrame } from '../passes/frames';
import type { Painter } from '../passes/painter';
import { CLEAR, type Pass } from '../passes/pass';
import { prepareFrames } from '../passes/prepare';
import { inputsFor } from '../passes/scene-inputs';
import type { Frame } from '../scene/camera';
import { lightingOf } from '../scene/lights';
import { partItems } from '../scene/part-items';
import type { Scenery } from '../scene/scenery';
import { Stage } from '../scene/stage';
import { Batch } from '../shading/batch';
import type { Draw } from '../shading/draws';
import type { Program } from '../shading/program';
import type { ShadedMaterial } from '../shading/shaded-material';
import type { World } from '../world';

const OTHER_ROLE: Record<Role, Role> = { foreground: 'background', background: 'foreground' };
const ONE_PIXEL = { x: 0, y: 0, width: 1, height: 1 };

/**
 * Readies each material's programs for the role that it does not have, so that a switch compiles nothing. Each is also
 * drawn once, into one pixel, because most drivers finish compiling only then. It claims nothing and reports nothing.
 */
export class Rehearsal {
  private readonly done = new WeakSet<ShadedMaterial>();
  private readonly drawn = new WeakSet<Program>();

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly world: World,
    private readonly painter: Painter,
    private readonly hangs: HangWatch,
  ) {}

  /** One program at a time, so that whatever the artist does next waits for one at most. */
  async run(frameNow: () => Frame, signal: AbortSignal): Promise<void> {
    for (let batch = this.next; batch && !signal.aborted; batch = this.next) {
      await this.advance(batch, frameNow());
      await new Promise((later) => setTimeout(later));
    }
  }

  private get next(): Batch | undefined {
    const { stage, view, isSettled } = this.world;
    if (!isSettled || view.isOn) return undefined;
    return stage.batches.find(({ material, setup }) => setup.parts.length > 0 && !this.done.has(material));
  }

  /** Compiles one of a batch's programs, or with none left draws them. It starts afresh, as the scene may have changed. */
  private advance(batch: Batch, frame: Frame): Promise<void> | undefined {
    const { context, project } = this.world;
    const setup = { ...batch.setup, role: OTHER_ROLE[batch.setup.role] };
    if (this.needsOtherImages(batch)) return void this.done.add(batch.material);

    const understudy = new Batch(context);
    const stage = Object.assign(new Stage(context), { models: this.world.stage.models, batches: [understudy] });
    const scenery: Scenery = { ...this.world, stage };
    try {
      context.assets.claims.withhold(() => {
        understudy.follow(setup, lightingOf(project, setup));
        prepareFrames(scenery);
      });
      const passes = pictureFrame(scenery, { target: 'screenColors' });
      const programs = passes
        .flatMap(({ technique }) => (technique ? understudy.draws(technique) : []))
        .map(({ program }) => program);
      const unfinished = programs.find(({ state }) => state === 'unfinished');
      if (unfinished) return this.hangs.whileRehearsing(unfinished.start());

      this.done.add(batch.material);
      if (programs.every((program) => this.drawn.has(program))) return undefined;
      for (const program of programs) this.drawn.add(program);
      void this.hangs.frame(frame);
      this.drawOnePixel(passes, understudy, frame);
      return gpuFinished(this.renderer.getContext() as WebGL2RenderingContext);
    } finally {
      understudy.dispose();
    }
  }

  /** Loading them would take memory for something that may never be shown. */
  private needsOtherImages({ material, setup: { look } }: Batch): boolean {
    const { globals } = this.world.context;
    return material.bound.shader.parameters.some(
      (one) =>
        isTextureKind(one.kind) &&
        !isSameValue(valueForRole(one, look, 'foreground', globals), valueForRole(one, look, 'background', globals)),
    );
  }

  /** With the real frame's kinds of target and inputs, which a driver's code depends on. */
  private drawOnePixel(passes: Pass[], understudy: Batch, frame: Frame): void {
    const shadows = pictureFrame(this.world, { target: 'screenColors' }).filter(({ target }) => target === 'own');
    // A shadow that the scene has no use for yet would have to be made first.
    if (passes.some(({ target, output }) => target === 'own' && !shadows.some((one) => one.output === output))) return;
    const others = passes
      .filter(({ target }) => target !== 'own')
      .map((pass): Pass => ({
        ...pass,
        draw({ camera, clear, draw }) {
          if (!pass.technique) return;
          clear(CLEAR);
          draw(partItems([understudy], pass.technique, camera, (_, __, one) => supplies(pass, one)));
        },
      }));
    const targets = new Targets();
    this.painter.paint([...shadows, ...others], { frame, region: ONE_PIXEL, targets });
    this.renderer.setRenderTarget(null);
    targets.release();
  }
}

/** The solid pass lacks what only see-through surfaces read, and WebGL refuses a draw with a sampler left unbound. */
function supplies(pass: Pass, draw: Draw): boolean {
  return Object.keys(inputsFor([draw]).inputs).every((name) => name in pass.inputs);
}
