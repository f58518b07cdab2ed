import { presetOnSphere } from '#shared/document/preset';
import { fileTypeOf, isShaderFile } from '#shared/file-types';
import { asErrors, hasErrors, toProblem, type Problem } from '#shared/problem';
import type { CheckJob } from '#shared/render-job';
import { styleOnSpheres } from '#shared/styles/apply-style';
import type { FileAccess } from '../files/access';
import { readPreset } from '../files/presets';
import { filesOf, readScene } from '../files/projects';
import { readStyle } from '../files/styles';
import type { Handlers } from '../shell/page';
import type { CheckCommand } from './arguments';
import { displayPath, print, printProblems } from './output';

/** The main process's side of `celadon check`. */
export function checkHandlers(
  { files }: CheckCommand,
  access: FileAccess,
  finish: (exitCode: number) => void,
): Handlers {
  const check: CheckJob = { shaders: [], bundles: [], projects: [] };
  const early: Problem[] = [];
  const held = [...files];
  for (const path of files) {
    try {
      const type = fileTypeOf(path);
      if (isShaderFile(path)) check.shaders.push(path);
      else if (type === 'bundle') check.bundles.push(path);
      else if (type === 'project' || type === 'model') {
        const scene = readScene(path);
        held.push(...filesOf(scene));
        check.projects.push({ path, project: scene.project });
      } else if (type === 'preset') {
        const { entry, files: needed, problems } = readPreset(path);
        held.push(...needed);
        early.push(...asErrors(problems));
        check.projects.push({ path, project: presetOnSphere(entry.preset) });
      } else if (type === 'style') {
        const { entry, files: needed, problems } = readStyle(path, 'file');
        held.push(...needed);
        early.push(...asErrors(problems));
        check.projects.push({ path, project: styleOnSpheres(entry) });
      } else throw new Error('not a shader, a preset, a style, a bundle, a project or a model');
    } catch (error) {
      early.push(toProblem(error, path));
    }
  }
  access.hold('job', held);

  return {
    'job:take': () => ({ check }),
    'job:report'({ problems }) {
      const all = [...early, ...problems];
      printProblems(all);
      if (!hasErrors(all)) for (const path of files) print(`${displayPath(path)}: ok`);
      finish(Number(hasErrors(all)));
    },
  };
}
