import { produce } from 'immer';
import { firstViewDirection, lightFromBehind } from '#shared/document/first-view';
import { withPaletteOptions } from '#shared/document/palette';
import { applyPoseOptions, type PoseOptions } from '#shared/document/pose';
import { createProject, type CameraPose, type Project } from '#shared/document/project';
import { fileTypeOf } from '#shared/file-types';
import { basename, extname } from '#shared/paths';
import type { Problem } from '#shared/problem';
import type { ExportJob } from '#shared/render-job';
import { lightScene } from '#shared/styles/light-scene';
import type { SceneFormat } from '#shared/targets/formats';
import { request } from '../host/main-process';
import { packBundle } from '../bundles/pack-bundle';
import { SceneExport } from '../bundles/scene-export';
import { offsetOf } from '../engine/camera-moves';
import type { Engine } from '../engine/engine';
import { loadProject } from './load-project';

/** As `celadon render` frames a scene that brings no camera. */
const FIRST_LENS = { aspect: 16 / 9, fov: 35, orthographic: false };

/** Under `--watch` it serves every run. */
let opened: Promise<SceneExport | undefined> | undefined;

/** `celadon export`. The main process reports strangers and edited files itself, since it knows the options for them. */
export function exportJob(engine: Engine, job: ExportJob): Promise<Problem[]> {
  return job.format === 'bundle' ? exportBundle(engine, job) : exportScene(engine, job, job.format);
}

async function exportBundle(engine: Engine, { input, presets, ...job }: ExportJob): Promise<Problem[]> {
  const { project, problems } = await loadScene(engine, {
    ...job,
    input,
    project: presets.length > 0 ? createProject() : job.project,
  });
  const { files, notes, ...packed } = await (presets.length > 0
    ? packBundle({ presets }, { name: presets[0].name })
    : packBundle({ project, status: engine.status }, { name: stemOf(input) }));
  if ((await request('export:prepare', packed)).length > 0) return problems;
  await request('job:say', [...files.map(({ name }) => name), ...notes].join('\n'));
  await request('export:write', []);
  return problems;
}

async function exportScene(
  engine: Engine,
  { input, replacesEdits, ...job }: ExportJob,
  format: SceneFormat,
): Promise<Problem[]> {
  const sceneExport = (await (opened ??= SceneExport.open(format)))!;
  const { project, problems, camera } = await loadScene(engine, { ...job, input });
  const { time } = project;

  const { strangers, changes } = await sceneExport.prepare(
    sceneExport.gather(engine, { name: stemOf(input), camera, time }),
  );
  if (strangers.length === 0) await sceneExport.write([], replacesEdits ? [...changes.kept, ...changes.contested] : []);
  return problems;
}

/** Loads the scene, and lights it for its camera. */
async function loadScene(
  engine: Engine,
  { input, style, ...job }: Pick<ExportJob, 'input' | 'style' | 'project' | 'palette'> & PoseOptions,
): Promise<{ project: Project; problems: Problem[]; camera: CameraPose }> {
  const recolored = withPaletteOptions(job.project, job.palette);
  const { project: stored, problems } = await loadProject(engine, recolored, input, false, style);
  const loaded = produce(stored, (draft) => applyPoseOptions(draft, job, engine.status.models));
  engine.follow({ project: loaded });
  await engine.settled();
  const facesBackwards = [...engine.status.models.values()].some((model) => model.facesBackwards);
  const camera =
    loaded.camera ?? engine.scene.framing({ ...FIRST_LENS, from: firstViewDirection(facesBackwards) }, loaded.time);
  const project = produce(loaded, (draft) => {
    if (facesBackwards && fileTypeOf(input) === 'model') lightFromBehind(draft);
    if (style) lightScene(draft, style.style, offsetOf(camera));
  });
  engine.follow({ project });
  await engine.settled();
  return { project, problems, camera };
}

function stemOf(path: string): string {
  return basename(path, extname(path));
}
