import { BufferGeometry, Camera, Mesh, type RawShaderMaterial, type WebGLRenderer } from 'three';
import type { Problem } from '#shared/problem';
import type { ShaderDefinition } from '#shared/shader/definition';
import { countSamplers, MAX_SAMPLERS } from '#shared/shader/samplers';
import { formToDraw } from '#shared/shader/tuning';
import type { Claims } from '../assets/claims';
import { rawMaterial } from '../gpu/material';
import { assemble, type Recipe, type Stages, type UserCode } from './assemble';

/** The parts of three.js's private program object that tell how compiling went. */
interface ThreeProgram {
  program: WebGLProgram;
  vertexShader: WebGLShader;
  fragmentShader: WebGLShader;
  isReady(): boolean;
}

const POLL_MS = 2;

/** One GPU program. It compiles in the background where the driver can. */
export class Program {
  state: 'unfinished' | 'ready' | 'failed' = 'unfinished';
  /** The names of the uniforms that it really reads. */
  uniforms = new Set<string>();
  /** Of the fragment stage. Known once it has started. */
  samplers = 0;
  private logs = { vertex: '', fragment: '', link: '' };
  /** three.js keeps a program for as long as some material uses its text. */
  private keeper?: RawShaderMaterial;
  private isCompiling = false;
  private isUnwanted = false;
  private compiled = Promise.resolve();

  constructor(
    private readonly vertexText: string,
    private readonly fragmentText: string,
    private readonly renderer: WebGLRenderer,
    private readonly onDone: () => void,
  ) {}

  get usesTime(): boolean {
    return this.uniforms.has('time');
  }

  get hasStarted(): boolean {
    return this.keeper !== undefined;
  }

  /** Resolves when the driver is done with it, however that went. */
  start(): Promise<void> {
    if (!this.hasStarted) this.compiled = new Promise((resolve) => this.compile(resolve));
    return this.compiled;
  }

  private compile(onEnd: () => void): void {
    const { renderer, onDone } = this;
    this.keeper = this.createMaterial();
    renderer.compile(new Mesh(new BufferGeometry(), this.keeper), new Camera());
    const { currentProgram } = renderer.properties.get(this.keeper) as { currentProgram: ThreeProgram };
    const poll = (): void => {
      if (currentProgram.isReady() || renderer.getContext().isContextLost()) {
        this.isCompiling = false;
        onEnd();
        if (this.isUnwanted) return this.dispose();
        this.readOutcome(renderer.getContext(), currentProgram);
        onDone();
      } else setTimeout(poll, POLL_MS);
    };
    this.isCompiling = true;
    // Counting overlaps with the driver's work.
    renderer.getContext().flush();
    this.samplers = countSamplers(this.fragmentText);
    setTimeout(poll);
  }

  createMaterial(): RawShaderMaterial {
    return rawMaterial(this.vertexText, this.fragmentText);
  }

  /** The same text can come from files whose lines have moved, so the caller says where it came from. */
  problemsIn(stages: Stages, file: string): Problem[] {
    const fragment = stages.fragment.readLog(this.logs.fragment, file);
    const found = fragment.length > 0 ? fragment : stages.vertex.readLog(this.logs.vertex, file);
    const message = `the shader does not link: ${this.logs.link.replace(/[\s\0]+/g, ' ').trim()}`;
    return found.length > 0 ? found : [{ severity: 'error', file, message }];
  }

  reset(): void {
    this.keeper?.dispose();
    this.keeper = undefined;
    this.state = 'unfinished';
  }

  /** Waits for a compile to end, because Chromium goes on asking the driver about it. */
  dispose(): void {
    this.isUnwanted = true;
    if (!this.isCompiling) this.keeper?.dispose();
  }

  private readOutcome(gl: WebGLRenderingContext, { program, vertexShader, fragmentShader }: ThreeProgram): void {
    if (gl.getProgramParameter(program, gl.LINK_STATUS)) {
      this.state = 'ready';
      const count = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) as number;
      const names = Array.from({ length: count }, (_, index) => gl.getActiveUniform(program, index)?.name ?? '');
      this.uniforms = new Set(names.map((name) => name.split(/[.[]/)[0]));
      return;
    }
    this.state = 'failed';
    this.logs = {
      vertex: gl.getShaderInfoLog(vertexShader) ?? '',
      fragment: gl.getShaderInfoLog(fragmentShader) ?? '',
      link: gl.getProgramInfoLog(program) ?? 'the graphics driver has reset',
    };
  }
}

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
