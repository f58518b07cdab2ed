import { app } from 'electron';
import { isBuiltInShader, fileTypeOf } from '#shared/file-types';
import { presetOnSphere } from '#shared/document/preset';
import type { Picture } from '#shared/ipc';
import { FileError, hasErrors, toProblem, type Problem } from '#shared/problem';
import { VALUE_VIEW, type CheckJob } from '#shared/render-job';
import { readLook } from '../bundles/looks';
import type { FileAccess } from '../files/access';
import { writeAtomically } from '../files/atomic-write';
import { findPreset, readPreset } from '../files/presets';
import { readScene } from '../files/projects';
import { runImageTask } from '../images/image-service';
import { assetHandlers } from '../shell/asset-handlers';
import { Page, type Handlers } from '../shell/page';
import { WRONG_USAGE, type CheckCommand, type HeadlessCommand, type RenderCommand } from './arguments';
import { exportJobHandlers } from './bundles';
import { cleanHandlers } from './clean-ao';
import { displayPath, print, printProblems } from './output';

type Finish = (exitCode: number) => void;

/** Runs a command on the studio's own engine in a hidden window, and gives the exit code. */
export async function runHeadless(command: HeadlessCommand): Promise<number> {
  await app.whenReady();
  app.dock?.hide();
  const page = new Page({ show: false, width: 16, height: 16, webPreferences: { offscreen: true } }, 'headless');
  return new Promise((finish, fail) => {
    page.window.webContents.on('render-process-gone', (_, { reason }) =>
      fail(new Error(`the renderer stopped: ${reason}`)),
    );
    const handlers = {
      ...assetHandlers(page),
      'job:watched': () => [],
      ...jobHandlers(command, page.access, finish),
    };
    page.load('headless.html', handlers).catch(fail);
  });
}

function jobHandlers(command: HeadlessCommand, access: FileAccess, finish: Finish): Handlers {
  if (command.name === 'render') return renderHandlers(command, access, finish);
  if (command.name === 'export') return exportJobHandlers(command, access, finish);
  return command.name === 'check' ? checkHandlers(command, access, finish) : cleanHandlers(command, access, finish);
}

function renderHandlers(
  { job, output, watch, preset, look }: RenderCommand,
  access: FileAccess,
  finish: Finish,
): Handlers {
  access.grant(job.input);
  for (const shader of [job.shader, job.view, ...job.post]) {
    if (shader && !isBuiltInShader(shader) && !shader.startsWith(VALUE_VIEW)) access.grant(shader);
  }
  for (const [, text] of job.settings) if (fileTypeOf(text) === 'image') access.grant(text.trim());

  const presetFile = preset && access.grant(findPreset(preset, job.input));

  async function write(picture: Picture): Promise<Problem[]> {
    try {
      if (access.wasGranted(output)) throw new FileError(output, 'the scene uses this file. Choose another output');
      await writeAtomically(output, await runImageTask('encodePng', picture));
      print(displayPath(output));
      return [];
    } catch (error) {
      return [toProblem(error, output)];
    }
  }

  return {
    'job:take': () => ({
      render: {
        ...job,
        project: readScene(job.input, access),
        look: look ? readLook(look, access) : undefined,
        preset: presetFile ? readPreset(presetFile, 'project', access).entry.preset : undefined,
      },
    }),
    async 'job:report'({ problems, picture, wrongUsage }) {
      const all = [...problems, ...(picture ? await write(picture) : [])];
      printProblems(all);
      if (!watch) finish(wrongUsage ? WRONG_USAGE : Number(hasErrors(all)));
    },
    'job:watched': () => (watch ? [job.input, ...(presetFile ? [presetFile] : [])] : []),
  };
}

function checkHandlers({ files }: CheckCommand, access: FileAccess, finish: Finish): Handlers {
  const check: CheckJob = { shaders: [], bundles: [], projects: [] };
  const unreadable: Problem[] = [];
  for (const path of files) {
    try {
      const type = fileTypeOf(path);
      if (type === 'shader') check.shaders.push(access.grant(path));
      else if (type === 'project' || type === 'model') check.projects.push({ path, project: readScene(path, access) });
      else if (type === 'bundle') check.bundles.push(access.grant(path));
      else if (type === 'preset')
        check.projects.push({ path, project: presetOnSphere(readPreset(path, 'project', access).entry.preset) });
      else throw new Error('not a shader, a preset, a bundle, a project or a model');
    } catch (error) {
      unreadable.push(toProblem(error, path));
    }
  }

  return {
    'job:take': () => ({ check }),
    'job:report'({ problems }) {
      const all = [...unreadable, ...problems];
      printProblems(all);
      if (!hasErrors(all)) for (const path of files) print(`${displayPath(path)}: ok`);
      finish(Number(hasErrors(all)));
    },
  };
}
