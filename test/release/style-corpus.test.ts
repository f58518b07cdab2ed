import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { judgeKinds } from '#shared/styles/judge-kinds';
import { useScenes } from '../support/scenes';
import { CORPUS, HAS_CORPUS } from '../support/workspace';

/** Model-labelled, in each model's order of materials. */
const LABELS: Record<string, string> = {
  'characters/vroid.glb': `skin ${'cloth '.repeat(10)}mouth eyes catchlights face eyeWhites brows brows hair`,
  'characters/Godette.vrm': 'face character character cloth',
  'stylised/Knight.glb': 'character',
  'stylised/RobotExpressive.glb': 'character character character',
  'stylised/Fox.glb': 'character',
  'stylised/tavern/building_tavern_blue.gltf': 'scenery',
  'stylised/kenney-building/building-small-c.glb': 'scenery',
  'fbx/building_windmill_blue.fbx': 'scenery',
  'obj/building_H.obj': 'scenery',
  'vrm/cool_banana.vrm': 'character',
  'ao/ToyCar/ToyCar.gltf': 'other cloth glass',
  'ao/SheenChair/SheenChair.gltf': 'cloth wood metal other cloth wood',
  'compressed/AnisotropyBarnLamp-ktx2/AnisotropyBarnLamp.gltf': 'metal glow glass',
  'organic/LeePerrySmith/LeePerrySmith.glb': 'other',
};

describe.skipIf(!HAS_CORPUS)('kinds in the corpus (needs ../shared/corpus)', () => {
  const scene = useScenes();

  it('are judged as labelled', async () => {
    const wrong: string[] = [];
    for (const [name, labels] of Object.entries(LABELS)) {
      const file = join(CORPUS, 'models', name);
      await scene.studio.answerDialogs(file);
      const summary = await scene.studio.run(async ({ engine }) => {
        const { value: picked } = (await (window as any).celadon.request('files:pick', 'model')) as { value: string };
        const model = { id: 'm', file: picked, position: [0, 0, 0], rotation: [0, 0, 0], scale: 1 };
        return engine.engine.preload.models([model as never], ([loaded]) => loaded.summary!);
      });
      const judged = [...judgeKinds(summary, file)];
      expect(judged).toHaveLength(labels.split(' ').length);
      for (const [at, [material, { kind }]] of judged.entries())
        if (kind !== labels.split(' ')[at]) wrong.push(`${name}: ${material} is ${kind}`);
    }
    expect(wrong).toEqual([]);
  });
});
