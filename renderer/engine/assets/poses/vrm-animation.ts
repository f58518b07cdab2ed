// A .vrma file, sampled into a form that says nothing of the skeleton that it was made on.
import { Euler, InterpolateDiscrete, MathUtils, Quaternion, Vector3, type KeyframeTrack, type Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { z } from 'zod';
import { mapHumanoid, type HumanBone } from '#shared/model/humanoid';
import { messageOf } from '#shared/problem';
import { statedHumanoid } from '#shared/vrm/human-bones';
import type { Gaze } from '#shared/vrm/look-at';
import type { Sampled } from '../models/clip-data';
import { lineOf } from '../models/node-line';
import { rotationOf } from './figure';

/** Each array has an entry for each of `times`. Its space has the character facing +Z. */
export interface VrmAnimation {
  times: number[];
  /** From the T-pose, four numbers each. */
  turns: Map<HumanBone, Float32Array>;
  /** In heights of the hips at rest, three numbers each. */
  hips?: Float32Array;
  expressions: Map<string, Float32Array>;
  gaze?: Gaze[];
}

const MOST_MINUTES = 20;
/** Samples a second. Between the file's own keys, more are added up to the first. */
const [LEAST_RATE, MOST_RATE] = [30, 120];
const JUST_BEFORE = 1e-4;

const onNode = z.object({ node: z.int() }).optional().catch(undefined);
const byName = z.record(z.string(), onNode).catch({});
const extensionSchema = z.object({
  expressions: z.object({ preset: byName, custom: byName }).optional().catch(undefined),
  lookAt: onNode,
});

export async function readVrmAnimation(bytes: ArrayBuffer): Promise<VrmAnimation> {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(onlyMotion);
  const { parser, animations } = await loader.parseAsync(bytes, '').catch((error: unknown) => {
    const isDamaged = error instanceof SyntaxError || error instanceof RangeError || error instanceof TypeError;
    throw new Error(`cannot be opened: ${isDamaged ? 'the file is incomplete or damaged' : messageOf(error)}`);
  });
  const [clip] = animations;
  if (!clip?.tracks.length) throw new Error('the file holds no animation');
  if (!clip.tracks.every(({ times, values }) => times.every(Number.isFinite) && values.every(Number.isFinite)))
    throw new Error('some of its keys are not numbers');
  if (clip.duration > 60 * MOST_MINUTES) throw new Error(`it is longer than ${MOST_MINUTES} minutes`);

  const nodes: Object3D[] = await parser.getDependencies('node');
  const { expressions: named, lookAt } = extensionSchema.parse(parser.json.extensions.VRMC_vrm_animation);
  const bones = mapHumanoid(statedHumanoid(parser.json), (index) => nodes[index] as Object3D | undefined);
  const curves = clip.tracks.flatMap((track) => {
    const [name, property] = track.name.split('.');
    const node = nodes.find((one) => one.name === name);
    const isPlace = property === 'position';
    return node && (isPlace || property === 'quaternion')
      ? { node, isPlace, curve: (track as Sampled).createInterpolant() }
      : [];
  });
  const moves = (node: Object3D | undefined, isPlace: boolean): node is Object3D =>
    curves.some((one) => one.node === node && one.isPlace === isPlace);

  const times = timesOf(clip.tracks, clip.duration);
  const roots = nodes.filter(({ parent }) => !nodes.includes(parent!));
  for (const root of roots) root.updateMatrixWorld(true);
  const turning = (Object.entries(bones) as [HumanBone, Object3D][]).map(([bone, node]) => ({
    ...{ bone, node, undoRest: rotationOf(node.matrixWorld).invert() },
    values: new Float32Array(4 * times.length),
  }));
  const hipsHeight = bones.hips?.getWorldPosition(new Vector3()).y ?? 0;
  const hipsMove = hipsHeight > 0 && lineOf(bones.hips!).some((node) => moves(node, true));
  const faces = Object.entries({ ...named?.custom, ...named?.preset }).flatMap(([name, stated]) => {
    const node = nodes[stated?.node ?? -1];
    return moves(node, true) ? { name, node, values: new Float32Array(times.length) } : [];
  });
  const eyes = nodes[lookAt?.node ?? -1];
  const animation: VrmAnimation = {
    times,
    turns: new Map(turning.map(({ bone, values }) => [bone, values])),
    hips: hipsMove ? new Float32Array(3 * times.length) : undefined,
    expressions: new Map(faces.map(({ name, values }) => [name, values])),
    gaze: moves(eyes, false) ? [] : undefined,
  };

  const point = new Vector3();
  for (const [key, time] of times.entries()) {
    for (const { node, isPlace, curve } of curves) {
      if (isPlace) node.position.fromArray(curve.evaluate(time));
      else node.quaternion.fromArray(curve.evaluate(time)).normalize();
    }
    for (const root of roots) root.updateMatrixWorld(true);
    for (const { node, undoRest, values } of turning)
      rotationOf(node.matrixWorld)
        .multiply(undoRest)
        .toArray(values, 4 * key);
    if (animation.hips)
      point
        .setFromMatrixPosition(bones.hips!.matrixWorld)
        .divideScalar(hipsHeight)
        .toArray(animation.hips, 3 * key);
    for (const { node, values } of faces) values[key] = node.position.x;
    animation.gaze?.push(gazeOf(eyes.quaternion));
  }
  return animation;
}

/** Leaves the loader nothing to request or decode but the nodes and the first animation, which is the one that counts. */
function onlyMotion({ json }: GLTFParser): { name: string } {
  if (typeof json.extensions?.VRMC_vrm_animation !== 'object')
    throw new Error('it is not a VRM animation, since it has no VRMC_vrm_animation extension');
  for (const { uri } of json.buffers ?? [])
    if (uri !== undefined) throw new Error('its keys are in another file. Export it as one binary .vrma');
  json.nodes = (json.nodes ?? []).map((node: object, index: number) => ({
    ...node,
    ...{ name: `node${index}`, mesh: undefined, skin: undefined, camera: undefined, extensions: undefined },
  }));
  json.animations = json.animations?.slice(0, 1);
  return { name: 'VRMC_vrm_animation' };
}

function timesOf(tracks: KeyframeTrack[], duration: number): number[] {
  const keys = new Set([0]);
  for (const track of tracks) {
    const isStepped = track.getInterpolation() === InterpolateDiscrete;
    for (const time of track.times.filter((one) => one > 0)) {
      keys.add(time);
      if (isStepped && time > JUST_BEFORE) keys.add(Math.fround(time - JUST_BEFORE));
    }
  }
  const isCrowded = keys.size > MOST_RATE * Math.max(duration, 10);
  const sorted = isCrowded ? [0, duration] : [...keys].sort((a, b) => a - b);
  return sorted.flatMap((time, at) => {
    const gap = (sorted[at + 1] ?? time) - time;
    const steps = Math.max(Math.round(gap * (isCrowded ? MOST_RATE : LEAST_RATE)), 1);
    return Array.from({ length: steps }, (_, step) => time + (gap * step) / steps);
  });
}

function gazeOf(rotation: Quaternion): Gaze {
  const { x, y } = new Euler().setFromQuaternion(rotation, 'YXZ');
  return { yaw: MathUtils.radToDeg(y), pitch: MathUtils.radToDeg(x) };
}
