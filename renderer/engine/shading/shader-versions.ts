import { isBuiltInShader } from '#shared/file-types';
import { HUNG_SHADER, type Problem } from '#shared/problem';
import type { ShaderDefinition, ShaderKind } from '#shared/shader/definition';
import type { Assets } from '../assets/assets';
import type { HangGuard } from '../assets/hang-guard';
import type { Program } from './program';

export interface Attempt {
  programs: Program[];
}

export const hasFailed = ({ programs }: Attempt): boolean => programs.some(({ state }) => state === 'failed');
export const isReady = ({ programs }: Attempt): boolean => programs.every(({ state }) => state === 'ready');

/** Remembers the last version of each shader file that compiled, so that a bad save keeps the picture. */
export class ShaderVersions {
  private lastGood = new Map<string, ShaderDefinition>();
  private earlier = new Map<string, ShaderDefinition>();
  /** The version of each shader asked for in this update that the editor should show. */
  shown = new Map<string, ShaderDefinition>();

  /** Of the shaders that this update would have drawn with, had they not hung the GPU. */
  problems: Problem[] = [];
  private readonly usersOwn = new WeakSet<ShaderDefinition>();

  constructor(
    private readonly assets: Assets,
    private readonly hangs?: HangGuard,
  ) {}

  get retained(): ShaderDefinition[] {
    return [...this.lastGood.values()];
  }

  /** Forgets the files that the previous update no longer asked for. */
  beginUpdate(): void {
    [this.earlier, this.lastGood, this.shown, this.problems] = [this.lastGood, new Map(), new Map(), []];
  }

  isUsersOwn(shader: ShaderDefinition): boolean {
    return this.usersOwn.has(shader);
  }

  /** Reports it as a problem if so. */
  isSetAside(shader: ShaderDefinition, values: object): boolean {
    if (!this.hangs?.hasHung({ shader, values })) return false;
    this.assets.claims.make(() => this.problems.push({ severity: 'error', file: shader.path, message: HUNG_SHADER }));
    return true;
  }

  /** Loads a shader and keeps it current, without compiling it. Gives its versions, newest first. */
  keep(kind: ShaderKind, reference: string): ShaderDefinition[] {
    const key = shaderKey(kind, reference);
    const lastGood = (): ShaderDefinition | undefined => this.lastGood.get(key) ?? this.earlier.get(key);
    const versions = [...new Set([this.assets.shader(kind, reference).value, lastGood()])].filter(
      (version) => !!version,
    );
    this.assets.claims.make(() => {
      const good = lastGood();
      if (good) this.lastGood.set(key, good);
      if (versions.length > 0 && !this.shown.has(key)) this.shown.set(key, versions[0]);
    });
    return versions;
  }

  /** The attempt with the newest version that has not failed to compile. */
  choose<Result extends Attempt>(
    kind: ShaderKind,
    reference: string,
    values: object,
    attempt: (shader: ShaderDefinition) => Result,
  ): Result | undefined {
    const key = shaderKey(kind, reference);
    for (const shader of this.keep(kind, reference)) {
      if (this.isSetAside(shader, values)) continue;
      if (!isBuiltInShader(reference)) this.usersOwn.add(shader);
      const result = attempt(shader);
      if (hasFailed(result)) continue;
      this.assets.claims.make(() => {
        if (isReady(result)) this.lastGood.set(key, shader);
        this.shown.set(key, this.lastGood.get(key) ?? shader);
      });
      return result;
    }
  }
}

export function shaderKey(kind: ShaderKind, reference: string): string {
  return `${kind} ${reference}`;
}
