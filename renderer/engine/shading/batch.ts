import { isSameValue } from '#shared/document/values';
import { Reusable } from '../assets/claims';
import { addHullNormals, hasHullNormals } from '../assets/models/hull-normals';
import { withChange, type MaterialChange } from '../assets/poses/material-change';
import type { BatchSetup } from './batch-setup';
import { chooseMaterial, type ChosenMaterial } from './choose-material';
import type { ShadingContext } from './context';
import { buildDraws, disposeDraws, type Draw } from './draws';
import type { Lighting, ShadedMaterial } from './shaded-material';
import type { Technique } from './technique';
import type { BoundShader } from './uniforms';

interface Prepared {
  technique: Technique;
  work: Reusable<void>;
  draws: Draw[];
  /** Those whose programs have not failed. */
  usable: Draw[];
  hasHull: boolean;
  isWanted: boolean;
}

/**
 * What lasts from one update to the next for a `BatchSetup`: its material, and its draws in each technique. Neither is
 * built again while its basis stands, since in a large scene most edits leave most batches as they are.
 *
 * Each update calls `follow`, then `prepare` for every technique that a frame may need, then `sweep`.
 */
export class Batch {
  setup!: BatchSetup;
  private lighting!: Lighting;
  private change?: MaterialChange;
  private chosen!: ChosenMaterial;
  /** Its material is out of date, because the update had no time for it. */
  private isBehind = false;
  private readonly choice: Reusable<ChosenMaterial>;
  private readonly prepared = new Map<string, Prepared>();

  constructor(private readonly context: ShadingContext) {
    this.choice = new Reusable(context.assets.claims);
  }

  get material(): ShadedMaterial {
    return this.chosen.material;
  }

  get lastGood(): BoundShader | undefined {
    return this.chosen?.lastGood;
  }

  get isExpressed(): boolean {
    return this.change !== undefined;
  }

  get usesTime(): boolean {
    return [...this.prepared.values()].some(({ draws }) => draws.some(({ program }) => program.usesTime));
  }

  follow(setup: BatchSetup, lighting: Lighting): void {
    const { context } = this;
    const { look, source, modelRadius, allParts } = setup;
    const basis = [
      context.revision,
      context.globals,
      context.veils,
      look,
      source,
      this.change,
      modelRadius,
      ...Object.values(lighting),
      ...allParts,
    ];
    this.setup = setup;
    this.lighting = lighting;
    this.isBehind = Boolean(this.chosen) && !this.choice.holdsFor(basis) && !context.slice.hasRoom();
    if (this.isBehind) return this.choice.renew();
    this.chosen = this.choice.get(basis, () =>
      chooseMaterial(withChange(setup, this.change), lighting, this.lastGood, context),
    );
  }

  /** What a VRM's expressions do to the material. It may change between frames, since it needs no new program. */
  express(change: MaterialChange | undefined): void {
    if (isSameValue(change, this.change)) return;
    this.change = change;
    this.follow(this.setup, this.lighting);
    for (const entry of this.prepared.values()) {
      const { isWanted } = entry;
      this.prepare(entry.technique);
      entry.isWanted = isWanted;
    }
  }

  /** Requests the technique's programs. It replaces any other technique of the same name. */
  prepare(technique: Technique): Draw[] {
    const { material, setup, context } = this;
    const entry = this.prepared.get(technique.name) ?? this.addEntry(technique);
    entry.technique = technique;
    entry.isWanted = true;
    if (this.isBehind) {
      entry.work.renew();
      return entry.draws;
    }
    // A program that fails raises the context's revision, and so gives a new material.
    entry.work.get([material, ...(technique.basis ?? [])], () => {
      entry.draws = buildDraws(material, technique, setup.modelRadius, context.programs, entry.draws);
      entry.usable = entry.draws.filter(({ program }) => program.state !== 'failed');
      entry.hasHull = entry.draws.some(
        ({ recipe }) => recipe.defines.CELADON_HULL && !recipe.defines.CELADON_PLAIN_HULL,
      );
    });
    for (const { mesh } of entry.hasHull ? setup.parts : [])
      if (!hasHullNormals(mesh.geometry) && context.slice.hasRoom()) addHullNormals(mesh.geometry);
    return entry.draws;
  }

  /** Frees the techniques that have not been prepared since the last sweep. */
  sweep(): void {
    this.prepared.forEach((entry, name) => {
      if (!entry.isWanted) {
        disposeDraws(entry.draws);
        this.prepared.delete(name);
      }
      entry.isWanted = false;
    });
  }

  /** None, unless the technique has been prepared. */
  draws({ name }: Technique): Draw[] {
    return this.prepared.get(name)?.usable ?? [];
  }

  dispose(): void {
    for (const { draws } of this.prepared.values()) disposeDraws(draws);
  }

  private addEntry(technique: Technique): Prepared {
    const { name } = technique;
    const work = new Reusable<void>(this.context.assets.claims);
    return this.prepared
      .set(name, { technique, work, draws: [], usable: [], hasHull: false, isWanted: false })
      .get(name)!;
  }
}
