import type { PostEffect } from '#shared/document/project';
import type { ShadingContext } from '../shading/context';
import { disposeDraws } from '../shading/draws';
import { buildEffect, planEffect, type ScreenEffect } from '../shading/screen-effect';
import { veilsOf } from '../shading/veils';

/** The document's enabled post effects, in order, on either side of the transparent surfaces. */
export class PostStack {
  beforeTransparent: ScreenEffect[] = [];
  afterTransparent: ScreenEffect[] = [];
  /** The values of the parameters that the early effects' veils read. */
  veilUniforms: Record<string, unknown> = {};
  private byId = new Map<string, ScreenEffect>();

  constructor(private readonly context: ShadingContext) {}

  get all(): ScreenEffect[] {
    return [...this.byId.values()];
  }

  /** Nothing for an effect that is off. */
  boundOf(id: string): ScreenEffect['bound'] | undefined {
    return this.byId.get(id)?.bound;
  }

  /** It sets the context's veils, so it comes before the materials. */
  update(stack: PostEffect[]): void {
    const { versions } = this.context;
    const earlier = this.byId;
    [this.byId, this.beforeTransparent, this.afterTransparent] = [new Map(), [], []];
    for (const { id, shader: reference, enabled, values, layers, placement } of stack) {
      versions.keep('post', reference);
      const planned =
        enabled &&
        versions.choose('post', reference, values, (shader) => planEffect(shader, values, layers, this.context));
      if (!planned) continue;
      const effect = buildEffect(planned, earlier.get(id));
      earlier.delete(id);
      this.byId.set(id, effect);
      this[placement ?? effect.shader.placement].push(effect);
    }
    for (const { steps } of earlier.values()) disposeDraws(steps);
    const { veils, uniforms } = veilsOf(this.beforeTransparent, this.context.veils);
    [this.context.veils, this.veilUniforms] = [veils, uniforms];
  }
}
