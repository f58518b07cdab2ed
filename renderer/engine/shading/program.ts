import { BufferGeometry, Camera, Mesh, type RawShaderMaterial, type WebGLRenderer } from 'three';
import type { Problem } from '#shared/problem';
import { countSamplers } from '#shared/shader/samplers';
import { rawMaterial } from '../gpu/material';
import type { Stages } from './assemble';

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
  /** Of the fragment stage. Known once it has finished. */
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

  /** Resolves when the driver is done with it, however that went. */
  start(): Promise<void> {
    if (!this.keeper) this.compiled = new Promise((resolve) => this.compile(resolve));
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
    renderer.getContext().flush();
    setTimeout(() => {
      // Counting overlaps with the driver's work.
      this.samplers = countSamplers(this.fragmentText);
      poll();
    });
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
