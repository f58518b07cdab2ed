import type { ExportedScene, Target } from '../scene';
import { writeEffects } from './effects';
import { Folder } from './folder';
import { writeLighting } from './lighting';
import { effectLosses, lampLosses, materialLosses } from './losses';
import { writeMainScene } from './main-scene';
import { hasEarlyEffect } from './material-passes';
import { writeHostCode, writeMaterial } from './materials';
import { writeOwnMeshesNode } from './own-meshes';
import { quoted, section } from './text-resource';

/** Shaders, materials, textures, dressed models and a scene, for Godot 4. */
export const godotTarget: Target = (scene, { enginePath, isOwnProject }) => {
  const folder = new Folder(enginePath, scene.images);
  writeHostCode(folder);
  writeLighting(scene, folder);
  const features = {
    hasLampShadows: scene.lamps.some(({ shadows }) => shadows),
    hasEarlyEffects: hasEarlyEffect(scene.effects),
  };
  for (const material of scene.materials) writeMaterial(material, folder, features);
  writeOwnMeshesNode(folder);
  const mainScene = writeMainScene(scene, folder, writeEffects(scene.effects, folder));
  if (isOwnProject) folder.write('project.godot', projectFile(scene, enginePath + mainScene));

  const losses = [
    ...scene.materials.map((material) => ({ subject: material.label, lost: materialLosses(material, scene.effects) })),
    ...scene.lamps.map((lamp, index) => ({ subject: lamp.label, lost: lampLosses(lamp, index, scene) })),
    ...scene.effects.map((effect) => ({ subject: effect.label, lost: effectLosses(effect, scene) })),
  ];
  return { files: folder.files, losses: losses.filter(({ lost }) => lost.length > 0) };
};

function projectFile({ name }: ExportedScene, mainScene: string): string {
  const sections = {
    application: { 'config/name': quoted(name), 'run/main_scene': quoted(mainScene) },
    display: { 'window/size/viewport_width': 1280, 'window/size/viewport_height': 720 },
    // Four samples, as in the studio.
    rendering: {
      'anti_aliasing/quality/msaa_3d': 2,
      'lights_and_shadows/directional_shadow/16_bits': false,
      'lights_and_shadows/positional_shadow/atlas_16_bits': false,
    },
    // With only two workers, which is the default on two cores, Mobile can wait for ever on its own shader compiles.
    threading: { 'worker_pool/max_threads': 8 },
  };
  return ['config_version=5\n', ...Object.entries(sections).map(([head, all]) => section(head, all, '='))].join('\n');
}
