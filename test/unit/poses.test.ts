// Stances, VRM animations and expressions, against three-vrm and against geometry worked out here.
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import fc from 'fast-check';
import { Euler, MathUtils, Quaternion, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, it } from 'vitest';
import { applyPoseOptions, playAnimation, removeAnimation } from '#shared/document/pose';
import { createProject, modelSchema } from '#shared/document/project';
import { mapPaths } from '#shared/document/project-paths';
import { groupExpressions, namesNear } from '#shared/model/expression-list';
import { readExpressions } from '#shared/vrm/expressions';
import { readLookAt } from '#shared/vrm/look-at';
import { importGltf } from '../../renderer/engine/assets/models/import-gltf';
import { LoadedModel } from '../../renderer/engine/assets/models/loaded-model';
import { vertexPlacer } from '../../renderer/engine/assets/models/vertex-placer';
import { readVrmAnimation } from '../../renderer/engine/assets/poses/vrm-animation';
import { posedSource } from '../../renderer/engine/export/gather-pose';
import { animationFile, avatarFile, BONES, turnOf, type AvatarOptions, type Moves } from '../support/avatar';

const bufferOf = (bytes: Buffer) => new Uint8Array(bytes).buffer;

async function posed(options: AvatarOptions, fields: object = {}, moves?: Moves, time = 1) {
  const context: any = { bytes: bufferOf(avatarFile(options)), companions: new Map(), report() {}, uploadEarly() {} };
  const loaded = new LoadedModel(await importGltf(context));
  const animations = new Map(moves ? [['a', await readVrmAnimation(bufferOf(animationFile(moves)))]] : []);
  const follow = (more: object) => {
    loaded.poser.follow(modelSchema.parse({ id: 'a', file: 'a', ...more }), animations);
    loaded.pose(moves && 'a', time);
  };
  follow(fields);
  const at = (bone: string) => loaded.root.getObjectByName(bone)!.getWorldPosition(new Vector3());
  const [body, face] = loaded.parts.map(({ mesh }) => mesh);
  return { loaded, follow, at, body, weights: face.morphTargetInfluences! };
}

async function inThreeVrm(options: AvatarOptions) {
  const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
  const { scene, userData } = await loader.parseAsync(bufferOf(avatarFile(options)), '');
  return { scene, vrm: userData.vrm, weights: (scene.getObjectByName('Face') as any).morphTargetInfluences };
}

const closeTo = (numbers: number[], digits = 4) => numbers.map((number) => expect.closeTo(number, digits));
const degreesBetween = (a: Vector3, b: Vector3) => MathUtils.radToDeg(a.angleTo(b));

describe('a VRM animation', () => {
  const moving = BONES.map(([name]) => name).filter((name) => !name.endsWith('Eye'));
  const turns = Object.fromEntries(
    moving.map((name, at) => [name, turnOf(...[3, 5, 7].map((k) => 40 * Math.sin(k * at + 1)))]),
  );
  const moves = { seed: 2, scale: 1.5, turns, hips: [0.3, 0.8, -0.2], gaze: turnOf(20, 40, 0) };

  it.each([
    { version: 1, seed: 1, scale: 0.5 },
    { version: 0, scale: 0.5 },
  ] as const)('moves each bone of a VRM $version as three-vrm does', async (options) => {
    const time = 0.71;
    const { loaded } = await posed(options, {}, moves, time);
    const { scene, vrm } = await inThreeVrm(options);
    const sign = options.version === 0 ? -1 : 1;
    for (const [name, turn] of Object.entries(turns)) {
      const { x, y, z, w } = new Quaternion().slerp(turn, time);
      vrm.humanoid.getNormalizedBoneNode(name).quaternion.set(sign * x, y, sign * z, w);
    }
    const hips = new Vector3(0, 1, 0).lerp(new Vector3(...moves.hips), time).multiplyScalar(options.scale);
    vrm.humanoid.getNormalizedBoneNode('hips').position.set(sign * hips.x, hips.y, sign * hips.z);
    const gaze = new Euler().setFromQuaternion(new Quaternion().slerp(moves.gaze, time), 'YXZ');
    Object.assign(vrm.lookAt, { yaw: MathUtils.radToDeg(gaze.y), pitch: MathUtils.radToDeg(gaze.x) });
    vrm.update(0);
    scene.updateMatrixWorld(true);
    for (const name of [...BONES.map(([bone]) => bone), ...(options.version ? ['sleeve', 'twist', 'pad'] : [])])
      expect(loaded.root.getObjectByName(name)!.matrixWorld.elements, name).toEqual(
        closeTo(scene.getObjectByName(name)!.matrixWorld.elements, 3),
      );
  });

  it('hands the turn of a bone that the model lacks on to those below it', async () => {
    const { at } = await posed(
      { version: 1, without: ['upperChest'] },
      {},
      { turns: { upperChest: turnOf(0, 90, 0) } },
    );
    expect(at('leftHand').sub(at('leftUpperArm')).toArray()).toEqual(closeTo([0, 0, -0.52]));
  });

  it('plays on a plain model in an A-pose as on a VRM', async () => {
    const [plain, vrm] = [await posed({ armsDown: 45, seed: 3 }, {}, moves), await posed({ version: 1 }, {}, moves)];
    for (const name of moving) expect(plain.at(name).toArray(), name).toEqual(closeTo(vrm.at(name).toArray()));
  });

  it('keeps a step a step', async () => {
    const { at } = await posed({ version: 1 }, {}, { hips: [1, 1, 0], interpolation: 'STEP' }, 0.99);
    expect(at('hips').x).toBeCloseTo(0);
  });

  it("drives expressions and the gaze's, under any weight that is set, and exports the same", async () => {
    const face = { expressions: { happy: 0.4, unknown: 1 }, gaze: turnOf(20, 30, 0) };
    const { weights, follow, loaded } = await posed({ version: 1, looksByExpressions: true }, {}, face);
    expect(weights).toEqual(closeTo([0.4 * 0.5 + (30 / 60) * 0.75, (20 / 40) * 0.5 * 0.75]));
    follow({ expressions: { happy: 0, drop: 0.1 } });
    const held = closeTo([0.375, 0.1 + 0.1875]);
    expect(weights).toEqual(held);
    const { clips, meshes } = posedSource(loaded);
    expect([...clips[0].tracks.find(({ path }) => path === 'weights')!.values.slice(-2)]).toEqual(held);
    expect(meshes[1].morphs.map(({ weight }) => weight)).toEqual([0, 0.1]);
  });

  it('is refused in plain words when it is something else, or damaged', async () => {
    await expect(readVrmAnimation(bufferOf(avatarFile()))).rejects.toThrow('it is not a VRM animation');
    const whole = animationFile(moves);
    for (const length of [0, 10, 300, whole.length - 40])
      await expect(readVrmAnimation(bufferOf(whole.subarray(0, length)))).rejects.toThrow(/incomplete or damaged/);
  });

  it('goes on playing when its file moves or a namesake goes', () => {
    const project = createProject({ models: [{ id: 'a', file: '/a.vrm' }] });
    for (const file of ['/one/wave.vrma', '/two/wave.vrma']) playAnimation(project.models[0], file);
    expect(project.models[0].clip).toBe('wave.vrma (2)');
    removeAnimation(project.models[0], '/one/wave.vrma');
    expect(project.models[0].clip).toBe('wave.vrma');
    expect(mapPaths(project, (path) => path.replace('wave', 'bow')).models[0]).toMatchObject({
      clip: 'bow.vrma',
      animations: ['/two/bow.vrma'],
    });
  });
});

describe('expressions', () => {
  it.each([0, 1] as const)('of a VRM %i weigh its morph targets as three-vrm does', async (version) => {
    const [ours, theirs] = [await posed({ version }), await inThreeVrm({ version })];
    const names = ['happy', 'angry', 'blink', 'blinkLeft', 'aa', 'lookLeft'];
    const weight = fc.constantFrom(0, 0, 0.2, 0.5, 0.7, 1);
    const check = (given: number[]) => {
      ours.follow({ expressions: Object.fromEntries(names.map((name, at) => [name, given[at]])) });
      names.forEach((name, at) => theirs.vrm.expressionManager.setValue(name, given[at]));
      theirs.vrm.expressionManager.update();
      expect(ours.weights).toEqual(closeTo(theirs.weights));
    };
    fc.assert(fc.property(fc.array(weight, { minLength: 6, maxLength: 6 }), check), { seed: 1 });
    ours.follow({});
    expect(ours.weights).toEqual([0, 0]);
  });

  it('are found by their names in VRM 0.x, and a wrong name lists close ones', async () => {
    const { expressions } = (await posed({ version: 0 })).loaded.poser;
    const summaries: any = new Map([['a', { expressions: expressions.summaries }]]);
    const project = createProject({ models: [{ id: 'a', file: 'a' }] });
    applyPoseOptions(
      project,
      {
        expression: [
          ['JOY', 1],
          ['Slide', -1],
        ],
      },
      summaries,
    );
    expect(project.models[0].expressions).toEqual({ happy: 1, slide: -1 });
    expect(() => applyPoseOptions(project, { expression: [['hapy', 1]] }, summaries)).toThrow(/Close to it: happy$/);
    expect(() => applyPoseOptions(project, { expression: [['aa', 80]] }, summaries)).toThrow('from 0 to 1');
    expect(() => applyPoseOptions(project, { stance: 'relaxed' }, summaries)).toThrow('no upright humanoid');
  });

  it('are grouped by what they move', () => {
    const names =
      'Fcl_ALL_Joy Fcl_BRW_Fun browInnerUp eyeBlinkLeft まばたき viseme_aa あ jawOpen Fcl_MTH_Small cheekPuff belly ball';
    const all: any = names.split(' ').map((name) => ({ name, kind: 'morph', aliases: [] }));
    expect(groupExpressions(all).map(([title, { length }]) => `${length} ${title}`)).toEqual([
      ...['1 Whole face morphs', '2 Brow morphs', '2 Eye morphs', '2 Speech morphs', '2 Mouth morphs'],
      ...['1 Cheek and nose morphs', '2 Other morphs'],
    ]);
    expect(namesNear(all, 'joy')).toEqual(['Fcl_ALL_Joy']);
  });

  it('are read from any JSON without failing', () => {
    const key = fc.constantFrom(
      ...'expressions preset custom morphTargetBinds materialColorBinds blendShapeMaster blendShapeGroups binds name'.split(
        ' ',
      ),
      ...'materialValues node index lookAt firstPerson rangeMapVerticalUp inputMaxValue'.split(' '),
    );
    const check = (name: string, value: unknown) => {
      const json = { extensions: { [name]: value } };
      expect(readExpressions(json).every((expression) => expression.name)).toBe(true);
      expect(readLookAt(json).up.input).toBeGreaterThan(0);
    };
    fc.assert(fc.property(fc.constantFrom('VRM', 'VRMC_vrm'), fc.anything({ key, maxDepth: 5 }), check), { seed: 1 });
  });
});

describe('the relaxed stance', () => {
  const stance = { stance: 'relaxed' };

  it('hangs the arms with soft elbows and fingers, and leaves the rest', async () => {
    const { at, follow } = await posed({ version: 1 }, stance);
    for (const side of ['left', 'right']) {
      const along = (from: string, to: string) => at(side + to).sub(at(side + from));
      const [upper, lower] = [along('UpperArm', 'LowerArm'), along('LowerArm', 'Hand')];
      expect(degreesBetween(upper, new Vector3(0, -1, 0))).toBeLessThan(16);
      expect(degreesBetween(upper, lower)).toBeGreaterThan(15);
      expect(lower.z).toBeGreaterThan(0);
      const [index, little] = ['Index', 'Little'].map((one) => along(`${one}Proximal`, `${one}Intermediate`));
      const palm = along('Hand', 'MiddleProximal');
      expect(degreesBetween(little, palm)).toBeGreaterThan(degreesBetween(index, palm) + 10);
      // Towards the thigh.
      expect(little.x * at(`${side}Hand`).x).toBeLessThan(0);
    }
    for (const name of ['head', 'leftFoot'])
      expect(at(name).toArray()).toEqual(closeTo(BONES.find(([one]) => one === name)![2]));
    follow({});
    expect(at('leftHand').toArray()).toEqual(closeTo([0.7, 1.45, 0]));
  });

  it('is the same from an A-pose, with any axes, facing either way', async () => {
    const plain = await posed({ version: 1 }, stance);
    for (const options of [{ armsDown: 45, seed: 4 }, { version: 0 as const }]) {
      const { at } = await posed(options, stance);
      const facing = (point: Vector3) => ('version' in options ? [-point.x, point.y, -point.z] : point.toArray());
      for (const [name] of BONES) expect(facing(at(name)), name).toEqual(closeTo(plain.at(name).toArray()));
    }
  });

  it.each([0.3, 0.42])('keeps the arms just outside a skirt that reaches %f', async (skirt) => {
    const { body } = await posed({ skirt }, stance);
    const [place, { position }] = [vertexPlacer(body), body.geometry.attributes];
    const arms = Array.from({ length: position.count }, (_, vertex) => vertex).filter(
      (vertex) => position.getY(vertex) > 1.4,
    );
    const beside = arms.map((vertex) => place(vertex, new Vector3())).filter(({ y }) => y < 1.075);
    const gap = Math.min(...beside.map(({ x }) => Math.abs(x))) - skirt;
    expect(gap).toBeGreaterThan(-0.01);
    expect(gap).toBeLessThan(0.06);
  });
});
