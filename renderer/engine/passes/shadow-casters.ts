import { Texture, type Camera } from 'three';
import type { Part } from '../assets/models/part';
import type { PosedBoxes } from '../assets/models/posed-boxes';
import type { DrawItem, GuestItem } from '../gpu/draw-list';
import { partItems } from '../scene/part-items';
import type { Body } from '../scene/shadow-levels';
import type { Stage } from '../scene/stage';
import type { Batch } from '../shading/batch';
import type { Program } from '../shading/program';
import { solidState } from '../shading/render-state';
import type { ShadedMaterial } from '../shading/shaded-material';
import type { Technique } from '../shading/technique';
import type { Guests } from './guests';

/** A part, or one of a game's own objects. */
export interface Caster extends Body {
  glows: boolean;
  part?: Part;
  guest?: GuestItem;
}

/** `faintestOf` gives the opacity below which a material casts no shadow, or nothing if it casts none at all. */
export function castingTechnique(
  name: string,
  faintestOf: (material: ShadedMaterial) => number | undefined,
): Technique {
  return {
    name,
    plan(material) {
      const celadon_faintest = faintestOf(material);
      if (material.state.castShadow === 'off' || celadon_faintest === undefined) return [];
      const values = { celadon_faintest, celadon_depthOffset: 0 };
      return [{ recipe: material.coverageRecipe(), state: { ...solidState('none'), depthOnly: true }, values }];
    },
  };
}

/** Whether any of it shines by itself, and brightly. */
export function glows({ inputs: { uniforms } }: ShadedMaterial): boolean {
  return Math.max(...(uniforms.celadon_emissionColor as number[])) * Number(uniforms.celadon_emissionStrength) >= 0.5;
}

export function casterOf(part: Part, boxes: PosedBoxes, material: ShadedMaterial, casts: boolean): Caster {
  return { part, boxes, box: boxes.box, casts, displaces: material.displaces, glows: glows(material) };
}

const alphaUniforms = new WeakMap<Set<string>, string[]>();

function alphaUniformsOf({ uniforms }: Program): string[] {
  if (!alphaUniforms.has(uniforms))
    alphaUniforms.set(
      uniforms,
      [...uniforms].filter((name) => /albedoMap|opacity|alpha|faintest/.test(name)),
    );
  return alphaUniforms.get(uniforms)!;
}

/** All that is shown, for one technique's shadows. */
export class Casters {
  all: Caster[] = [];
  /** Grows whenever a map of them might come out differently. */
  revision = 0;
  private batches: Batch[] = [];
  private signature = '';

  constructor(private readonly technique: Technique) {}

  update(stage: Stage, guests: Guests, frameValues: Record<string, unknown>): void {
    this.batches = stage.batches.filter((batch) => batch.draws(this.technique).length > 0);
    const shapes = this.batches.map((batch) => this.shapeOf(batch, frameValues));
    const signature = JSON.stringify([stage.arrangement, shapes]);
    if (signature === this.signature) return;
    this.signature = signature;
    this.revision++;
    this.all = [
      ...stage.batches.flatMap((batch) => {
        const casts = batch.draws(this.technique).length > 0;
        return batch.setup.parts.map((part) => casterOf(part, stage.bounds.boxesOf(part), batch.material, casts));
      }),
      ...guests.casters.map((guest): Caster => {
        const { boxes } = guest;
        return { guest, boxes, box: boxes.box, casts: true, displaces: false, glows: false };
      }),
    ].filter(({ box }) => !box.isEmpty());
  }

  itemsOf(casters: Caster[], camera: Camera): (DrawItem | GuestItem)[] {
    const parts = new Set(casters.map(({ part }) => part));
    return [
      ...partItems(this.batches, this.technique, camera, (_, part) => parts.has(part)),
      ...casters.flatMap(({ guest }) => guest ?? []),
    ];
  }

  /** All that decides which texels a batch covers. A shader that displaces or discards may read the camera or a light. */
  private shapeOf(batch: Batch, frameValues: Record<string, unknown>): unknown {
    const [{ material, program }] = batch.draws(this.technique);
    const { displaces, shapesCoverage, usesAlpha } = batch.material;
    const read = displaces || shapesCoverage ? [...program.uniforms] : usesAlpha ? alphaUniformsOf(program) : [];
    const values = read.map((name): unknown => frameValues[name] ?? material.uniforms[name]?.value);
    return [material.id, glows(batch.material), values.map((value) => (value instanceof Texture ? value.id : value))];
  }
}
