import { AnimationMixer, LoopOnce, type AnimationClip, type Mesh, type Object3D } from 'three';
import type { Model } from '#shared/document/project';
import { isSameValue } from '#shared/document/values';
import type { Humanoid } from '#shared/model/humanoid';
import { readLookAt, type LookAt } from '#shared/vrm/look-at';
import { timeInClip } from '../models/clip-data';
import type { Imported } from '../models/imported';
import type { RestPose } from '../models/model-data';
import type { Part } from '../models/part';
import { isSameList } from '../same-list';
import { bakeConstraints } from './constraints';
import { Expressions, shifted, type Weights } from './expressions';
import { Figure } from './figure';
import { relaxedStance } from './relaxed-stance';
import { retarget, type Motion } from './retarget';
import type { VrmAnimation } from './vrm-animation';

/** What a project adds to a model's file. It is a new object whenever any of it changes. */
export interface Posing {
  id: number;
  weights: Weights;
  motions: Motion[];
  stance?: AnimationClip;
}

let lastId = 0;

/** Moves a model's bones and morph targets: by a clip, a VRM animation or its stance, and then by its expressions. */
export class Poser {
  readonly figure?: Figure;
  readonly expressions: Expressions;
  /** The file's own, and then one for each VRM animation. */
  clips: AnimationClip[];
  posing: Posing = { id: ++lastId, weights: new Map(), motions: [] };
  private readonly mixer: AnimationMixer;
  private readonly lookAt: LookAt;
  private readonly retargeted = new WeakMap<VrmAnimation, Motion>();
  private relaxed?: AnimationClip;
  private playing?: AnimationClip;
  /** The weights that the mixer left, under the expressions. It writes only what it thinks has changed. */
  private unshifted = new Map<Mesh, number[]>();

  constructor(
    private readonly imported: Imported,
    private readonly parts: Part[],
    humanoid: Humanoid<Object3D>,
    readonly rest: RestPose,
  ) {
    this.clips = imported.clips;
    this.mixer = new AnimationMixer(imported.root);
    this.figure = Figure.of(humanoid, rest);
    this.expressions = new Expressions(parts, imported.vrm?.expressions ?? []);
    this.lookAt = imported.vrm?.lookAt ?? readLookAt({});
  }

  /** `animations` are by the names of their clips. Takes effect at the next `pose`. */
  follow({ stance, expressions = {} }: Model, animations: Map<string, VrmAnimation>): void {
    const { figure, posing } = this;
    const motions = figure ? [...animations].map(([name, animation]) => this.motionOf(animation, name, figure)) : [];
    const still = stance && figure && this.relaxedOf(figure);
    const isSameMotion = isSameList(motions, posing.motions);
    if (isSameMotion && still === posing.stance && isSameValue(expressions, Object.fromEntries(posing.weights))) return;
    if (!isSameMotion) this.clips = [...this.imported.clips, ...motions.map(({ clip }) => clip)];
    this.posing = { id: ++lastId, weights: new Map(Object.entries(expressions)), motions, stance: still };
  }

  /** The stance, where no clip has the name. */
  clipNamed(clipName: string | undefined): AnimationClip | undefined {
    return this.clips.find(({ name }) => name === clipName) ?? this.posing.stance;
  }

  /** A weight that the project sets holds, whatever the animation does with it. */
  weightsAt(clip: AnimationClip | undefined, time: number): Weights {
    const { weights, motions } = this.posing;
    const curves = motions.find((motion) => motion.clip === clip)?.curves;
    if (!curves) return weights;
    const animated = [...curves].map(([name, curve]) => [name, curve.evaluate(timeInClip(clip!, time))[0]] as const);
    return new Map([...animated, ...weights]);
  }

  /** Clips loop. */
  pose(clipName: string | undefined, time: number): void {
    const clip = this.clipNamed(clipName);
    for (const [mesh, weights] of this.unshifted) Object.assign(mesh.morphTargetInfluences!, weights);
    if (clip !== this.playing && this.playing) this.mixer.stopAllAction().uncacheClip(this.playing);
    this.playing = clip;
    if (clip) {
      const action = this.mixer.clipAction(clip).setLoop(LoopOnce, 1).reset().play();
      action.clampWhenFinished = true;
      action.time = timeInClip(clip, time);
      this.mixer.update(0);
    }
    const shifts = this.expressions.morphShifts(this.weightsAt(clip, time));
    this.unshifted = new Map([...shifts.keys()].map((mesh) => [mesh, [...mesh.morphTargetInfluences!]]));
    for (const [mesh, weights] of this.unshifted)
      Object.assign(mesh.morphTargetInfluences!, shifted(weights, shifts.get(mesh)));
  }

  private relaxedOf(figure: Figure): AnimationClip {
    if (!this.relaxed) {
      this.relaxed = relaxedStance(figure, this.parts);
      bakeConstraints(this.relaxed, [0, this.relaxed.duration], this.imported.vrm?.constraints ?? [], this.rest);
    }
    return this.relaxed;
  }

  private motionOf(animation: VrmAnimation, name: string, figure: Figure): Motion {
    if (this.retargeted.get(animation)?.clip.name !== name) {
      const isInTPose = Object.keys(this.imported.humanoid ?? {}).length > 0;
      const motion = retarget(animation, figure, this.lookAt, isInTPose);
      motion.clip.name = name;
      bakeConstraints(motion.clip, motion.times, this.imported.vrm?.constraints ?? [], this.rest);
      this.retargeted.set(animation, motion);
    }
    return this.retargeted.get(animation)!;
  }
}
