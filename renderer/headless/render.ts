import { firstViewDirection, lightFromBehind } from '#shared/document/first-view';
import { applyRig } from '#shared/document/lighting-rigs';
import { withPaletteOptions } from '#shared/document/palette';
import { applyPoseOptions } from '#shared/document/pose';
import type { CameraPose, Project } from '#shared/document/project';
import { fileTypeOf } from '#shared/file-types';
import type { Request } from '#shared/ipc';
import { allBookmarks } from '#shared/model/staging';
import { hasErrors, listed, UsageError } from '#shared/problem';
import { VALUE_VIEW, type RenderJob } from '#shared/render-job';
import { lightScene } from '#shared/styles/light-scene';
import { offsetOf } from '../engine/camera-moves';
import type { Engine } from '../engine/engine';
import { shaderKey } from '../engine/shading/shader-versions';
import type { Wanted } from '../engine/world';
import { keepOutlines } from './keep-outlines';
import { knownEffects } from './known-effects';
import { audit, followAttached } from './load-project';
import { applyOptions, applySettings, idleSettings } from './overrides';
import { renderVideo } from './render-video';

const DEFAULT_FOV = 35;

/** Draws the job's picture or video, unless one of its files has an error. */
export async function render(engine: Engine, job: RenderJob): Promise<Request<'job:report'>> {
  let project!: Project;
  let view: Wanted['view'];
  const follow = (values = {}): Promise<void> => {
    view = job.view ? { reference: job.view, values } : undefined;
    engine.follow({ project: structuredClone(project), view });
    return engine.settled();
  };
  const effects = await knownEffects(job);
  const stored = await followAttached(
    engine,
    withPaletteOptions(job.project, job.palette),
    job.input,
    (attached) => {
      project = structuredClone(attached);
      applyOptions(project, job, effects);
      void follow();
    },
    job.style,
  );
  await engine.settled();
  const { models, shaders, problems: early } = engine.status;
  if (hasErrors(early) && (models.size < project.models.length || job.settings.length === 0))
    return { problems: early };

  if (job.stance || job.animation || job.expression) {
    applyPoseOptions(project, job, models);
    await follow();
  }
  if (job.preset && !job.look) await keepOutlines(project, stored, models);
  const facesBackwards = [...models.values()].some((model) => model.facesBackwards);
  if (facesBackwards && !job.look && fileTypeOf(job.input) === 'model') lightFromBehind(project);
  const bookmarks = allBookmarks(project, models);
  if (job.bookmark)
    requireOneOf(
      '--bookmark',
      job.bookmark,
      bookmarks.map(({ name }) => name),
    );
  const bookmark = bookmarks.find(({ name }) => name === job.bookmark);
  const camera = chooseCamera(engine, job, { ...project, camera: bookmark?.camera ?? project.camera }, facesBackwards);
  applyLighting(project, job, camera);
  try {
    await follow(applySettings(project, job, (kind, reference) => shaders.get(shaderKey(kind, reference))));
  } catch (error) {
    // A shader that failed to load has no parameters to find.
    if (hasErrors(early)) return { problems: early };
    throw error;
  }

  const { publishedValues } = engine.status;
  const problems = [...engine.status.problems, ...audit(engine, stored, job.input)];
  if (hasErrors(problems)) return { problems };
  if (bookmark?.isLevelled)
    problems.push({
      severity: 'warning',
      file: job.input,
      message: `camera "${bookmark.name}" leans, and is drawn level`,
    });
  problems.push(...idleSettings(project, job, engine.status));
  if (job.clip)
    requireOneOf(
      '--clip',
      job.clip,
      [...models.values()].flatMap(({ clips }) => clips.map(({ name }) => name)),
    );
  if (job.view?.startsWith(VALUE_VIEW))
    requireOneOf(
      '--view',
      job.view,
      publishedValues.map((name) => VALUE_VIEW + name),
    );
  const frame = { camera, width: job.width, height: job.height, pixelRatio: 1, time: project.time };
  const show = (shown: Project): void => engine.follow({ project: shown, view });
  if (job.video) return { problems: [...problems, ...(await renderVideo(engine, job, { project, frame }, show))] };
  return { problems, picture: await engine.capture(frame, job.background === 'transparent') };
}

function chooseCamera(engine: Engine, job: RenderJob, project: Project, facesBackwards: boolean): CameraPose {
  const { fov = DEFAULT_FOV, orthographic = false, target } = job.camera;
  const framing = {
    from: firstViewDirection(facesBackwards),
    aspect: job.width / job.height,
    fov,
    orthographic,
    target,
  };
  const camera = { ...(project.camera ?? engine.scene.framing(framing, project.time)), ...job.camera };
  if (String(camera.position) === String(camera.target))
    throw new UsageError('--camera: it stands on its target. Give --target');
  return camera;
}

function applyLighting(project: Project, { style, rig, light, background }: RenderJob, camera: CameraPose): void {
  const towardsCamera = offsetOf(camera);
  if (style) lightScene(project, style.style, towardsCamera);
  if (rig) applyRig(project, rig, towardsCamera);
  if (light) project.sun.direction = light;
  if (background && background !== 'transparent')
    Object.assign(project.environment, { color: background, hideSky: true });
}

function requireOneOf(option: string, name: string, known: string[]): void {
  if (!known.includes(name))
    throw new UsageError(`${option} ${name}: not found. There are: ${listed(known, Infinity)}`);
}
