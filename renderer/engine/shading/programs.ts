import type { WebGLRenderer } from 'three';
import type { Problem } from '#shared/problem';
import type { ShaderDefinition } from '#shared/shader/definition';
import { MAX_SAMPLERS } from '#shared/shader/samplers';
import { formToDraw } from '#shared/shader/tuning';
import type { Claims } from '../assets/claims';
import { assemble, type Recipe, type Stages, type UserCode } from './assemble';
import { Program } from './program';

interface Variant {
  program: Program;
  stages: Stages;
  shaders: ShaderDefinition[];
}

/** Programs by recipe and by text, kept for as long as the shader files they came from are current. */
export class Programs {
  unfinished = new Set<Program>();
  /** The graph whose constants are uniforms. */
  tunedPath?: string;
  private failures: Problem[] = [];
  /** For each file that is over the limit, the most that one of its programs needs. */
  private samplers = new Map<string, number>();
  private readonly variants = new Map<string, Variant>();
  private readonly byText = new Map<string, Program>();
  private readonly shaderIds = new WeakMap<ShaderDefinition, number>();
  private nextShaderId = 0;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly claims: Claims,
    private readonly onCompiled: () => void,
  ) {}

  /** Of the programs requested since `beginUpdate`. */
  get problems(): Problem[] {
    const crowded = [...this.samplers].map(([file, count]): Problem => {
      const message =
        `it needs ${count} samplers, counting the model's maps, the shadow and the sky, ` +
        `but Macs and some other machines have only ${MAX_SAMPLERS}. Pack maps into the channels of one image`;
      return { severity: 'warning', file, message };
    });
    return [...this.failures, ...crowded];
  }

  beginUpdate(): void {
    this.failures = [];
    this.samplers = new Map();
    this.unfinished = new Set();
  }

  /** Gives the program at once, in whatever state it is. It compiles only once it is started. */
  request(recipe: Recipe): Program {
    const shaders: ShaderDefinition[] = [];
    const key = JSON.stringify(recipe, (name, value) => {
      if (name !== 'shader') return value;
      shaders.push(value);
      const form = formToDraw(value, this.tunedPath);
      if (!this.shaderIds.has(form)) this.shaderIds.set(form, this.nextShaderId++);
      return this.shaderIds.get(form);
    });
    if (!this.variants.has(key)) this.variants.set(key, { ...this.build(recipe), shaders });

    const { program, stages } = this.variants.get(key)!;
    const file = shaders.at(-1)?.path ?? 'celadon';
    this.claims.make(() => {
      if (program.state === 'unfinished') this.unfinished.add(program);
      if (program.state === 'failed') this.failures.push(...program.problemsIn(stages, file));
      if (program.samplers > (this.samplers.get(file) ?? MAX_SAMPLERS)) this.samplers.set(file, program.samplers);
    });
    return program;
  }

  /** Every program fails while the context is lost, through no fault of its own. */
  retryFailed(): void {
    for (const program of this.byText.values()) if (program.state === 'failed') program.reset();
  }

  keepOnlyFor(current: Set<unknown>): void {
    for (const [key, { shaders }] of this.variants) {
      if (!shaders.every((shader) => current.has(shader))) this.variants.delete(key);
    }
    const used = new Set([...this.variants.values()].map(({ program }) => program));
    for (const [text, program] of this.byText) {
      if (used.has(program)) continue;
      program.dispose();
      this.byText.delete(text);
    }
  }

  /** Each report has every material built again, so it waits for the last program that the picture needs, or a failure. */
  private report(program: Program): void {
    if (!this.unfinished.has(program)) return;
    if (program.state === 'failed' || ![...this.unfinished].some(({ state }) => state === 'unfinished'))
      this.onCompiled();
  }

  private build(recipe: Recipe): Omit<Variant, 'shaders'> {
    const drawn = (code?: UserCode): UserCode | undefined =>
      code && { ...code, shader: formToDraw(code.shader, this.tunedPath) };
    const vertexCode = 'mesh' in recipe && { vertex: drawn(recipe.vertex) };
    const stages = assemble({ ...recipe, ...vertexCode, fragment: drawn(recipe.fragment)! });
    const [vertex, fragment] = [stages.vertex.text, stages.fragment.text];
    const text = vertex + fragment;
    if (!this.byText.has(text)) {
      const program: Program = new Program(vertex, fragment, this.renderer, () => this.report(program));
      this.byText.set(text, program);
    }
    return { program: this.byText.get(text)!, stages };
  }
}
