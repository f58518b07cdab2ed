import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import { hasHumanLimbs, mapHumanoid, SIDES, type HumanBone, type Humanoid, type Side } from '#shared/model/humanoid';
import type { RestPose } from '../models/model-data';
import { lineOf } from '../models/node-line';

/** How far each bone has turned from its rest, in the figure's space. One without an entry turns with its parent. */
export type Turns = Map<HumanBone, Quaternion>;

const UP = new Vector3(0, 1, 0);
/** The sine of the slope from hips to head, below which it is an animal or lies down. */
const LEAST_UPRIGHT = 0.8;

/** Along X, towards that side. */
export const signOf = (side: Side): number => (side === 'left' ? 1 : -1);

/** An upright humanoid at rest, in a space of its own where it faces +Z whichever way its file has it. */
export class Figure {
  /** Parents come first. */
  readonly bones: Map<HumanBone, Object3D>;
  private readonly names: Map<Object3D, HumanBone>;
  private readonly fromModel: Matrix4;
  /** The rotations at rest of each bone and of its node's parent, and the nearest bone above it. */
  private readonly joints = new Map<HumanBone, { own: Quaternion; parent: Quaternion; above?: HumanBone }>();

  static of(humanoid: Humanoid<Object3D>, rest: RestPose): Figure | undefined {
    const bones = mapHumanoid(humanoid, (bone) => (rest.has(bone) ? bone : undefined));
    if (!hasHumanLimbs(bones)) return undefined;
    const figure = new Figure(bones, rest);
    const hips = figure.at('leftUpperLeg').lerp(figure.at('rightUpperLeg'), 0.5);
    return figure.at('head').sub(hips).normalize().y > LEAST_UPRIGHT ? figure : undefined;
  }

  private constructor(
    humanoid: Humanoid<Object3D>,
    readonly rest: RestPose,
  ) {
    // In some rigs the bone called hips carries only the legs, or only the trunk.
    const carried = [humanoid.head!, humanoid.leftUpperLeg!, humanoid.rightUpperLeg!].map(lineOf);
    const hips = lineOf(humanoid.hips ?? humanoid.head!).find((node) => carried.every((one) => one.includes(node)));
    const entries = Object.entries({ ...humanoid, hips: hips! }) as [HumanBone, Object3D][];
    this.bones = new Map(entries.sort(([, a], [, b]) => rest.get(a)!.index - rest.get(b)!.index));
    this.names = new Map([...this.bones].map(([name, node]) => [node, name]));

    const [left, right] = SIDES.map((side) =>
      new Vector3().setFromMatrixPosition(rest.get(humanoid[`${side}UpperArm`]!)!.toModel),
    );
    const angle = Math.atan2(left.z - right.z, left.x - right.x);
    const square = (Math.round((2 * angle) / Math.PI) * Math.PI) / 2;
    this.fromModel = new Matrix4().makeRotationAxis(UP, Math.abs(angle - square) < 0.2 ? square : angle);
    for (const [name, node] of this.bones) {
      const [own, parent] = [node, node.parent].map((one) => rotationOf(this.matrixOf(one)));
      this.joints.set(name, { own, parent, above: this.boneOver(node.parent) });
    }
  }

  /** At rest, from a node's space to the figure's. */
  matrixOf(node: Object3D | null): Matrix4 {
    return this.fromModel.clone().multiply(this.rest.get(node!)?.toModel ?? new Matrix4());
  }

  /** At rest. */
  at(bone: HumanBone): Vector3 {
    return new Vector3().setFromMatrixPosition(this.matrixOf(this.bones.get(bone)!));
  }

  /** The node's own name as a bone, or that of the nearest above it. */
  boneOver(node: Object3D | null): HumanBone | undefined {
    return node ? (this.names.get(node) ?? this.boneOver(node.parent)) : undefined;
  }

  turnOf(turns: Turns, bone: HumanBone | undefined): Quaternion {
    return bone ? (turns.get(bone)?.clone() ?? this.turnOf(turns, this.joints.get(bone)?.above)) : new Quaternion();
  }

  /** Where the turns take a bone's joint. */
  turnedAt(turns: Turns, bone: HumanBone): Vector3 {
    const { above } = this.joints.get(bone)!;
    if (!above) return this.at(bone);
    const arm = this.at(bone).sub(this.at(above));
    return arm.applyQuaternion(this.turnOf(turns, above)).add(this.turnedAt(turns, above));
  }

  /** Turns a bone by the shortest way until `tip` lies in that direction from it. False if it lacks either. */
  aim(turns: Turns, bone: HumanBone, tip: HumanBone, direction: Vector3): boolean {
    if (!this.bones.has(bone) || !this.bones.has(tip)) return false;
    const turn = this.turnOf(turns, bone);
    const now = this.at(tip).sub(this.at(bone)).applyQuaternion(turn).normalize();
    turns.set(bone, turn.premultiply(new Quaternion().setFromUnitVectors(now, direction.clone().normalize())));
    return true;
  }

  /** Arms straight out with the palms down, which is what VRM animations start from. */
  tPose(): Turns {
    const turns: Turns = new Map();
    for (const side of SIDES) {
      const out = new Vector3(signOf(side), 0, 0);
      const [hand, index] = [`${side}Hand`, `${side}IndexProximal`] as const;
      this.aim(turns, `${side}UpperArm`, `${side}LowerArm`, out);
      this.aim(turns, `${side}LowerArm`, this.bones.has(hand) ? hand : `${side}MiddleProximal`, out);
      const last = ([`${side}LittleProximal`, `${side}RingProximal`] as const).find((bone) => this.bones.has(bone));
      if (!this.aim(turns, hand, `${side}MiddleProximal`, out) || !last || !this.bones.has(index)) continue;
      const knuckles = this.at(index).sub(this.at(last)).applyQuaternion(turns.get(hand)!).setX(0).normalize();
      const roll = Math.atan2(knuckles.y, knuckles.z);
      turns.get(hand)!.premultiply(new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), roll));
    }
    return turns;
  }

  /** What its node's own rotation has to be. */
  localRotation(turns: Turns, bone: HumanBone): Quaternion {
    const { own, parent, above } = this.joints.get(bone)!;
    return this.turnOf(turns, above).multiply(parent).invert().multiply(this.turnOf(turns, bone)).multiply(own);
  }
}

export function rotationOf(matrix: Matrix4): Quaternion {
  const rotation = new Quaternion();
  matrix.decompose(new Vector3(), rotation, new Vector3());
  return rotation.normalize();
}
