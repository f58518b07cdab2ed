import { presetOnSphere, THUMBNAIL_FRAME, type Preset } from '#shared/document/preset';
import { ROLES, type Role } from '#shared/document/project';
import type { Bundle } from '#shared/bundle/bundle';
import type { Picture } from '#shared/ipc';
import { differenceOf } from '#shared/picture-difference';
import { hasErrors, throwFirstError, type Problem } from '#shared/problem';
import { assetHost } from '../app/main-process';
import { Engine } from '../engine/engine';
import { bundleHost } from '../engine/runtime/bundle-host';

const REFERENCE_FRAME = { ...THUMBNAIL_FRAME, width: 256, height: 256, pixelRatio: 1 };
/** Looser than `compare`, because the references were drawn on someone else's GPU. */
const REFERENCE_DRIFT = { tolerance: 12, allow: 3 };

/** Throws the first error in the preset's files. */
export async function renderPreset(
  engine: Engine,
  preset: Preset,
  role: Role,
  frame = REFERENCE_FRAME,
): Promise<Picture> {
  const project = presetOnSphere(preset, role);
  // The sphere's UVs are not those that an occlusion map was baked for.
  project.defaultLook.inputs.cleanOcclusion = false;
  engine.follow({ project });
  const picture = await engine.capture(frame, true);
  throwFirstError(engine.status.problems);
  return picture;
}

/** Compiles every shader from the bundle's own files, and draws each preset again against its references. */
export async function checkBundle(bundle: Bundle): Promise<Problem[]> {
  const engine = new Engine(document.createElement('canvas'), {
    ...bundleHost(bundle),
    decodeImage: assetHost.decodeImage,
    hangs: assetHost.hangs,
  });
  const problems: Problem[] = [];
  const inBundle = (name: string): string => `${bundle.path}/${bundle.nameOf(name)}`;

  const shaders = [...Object.values(bundle.presets), ...(bundle.look?.look.post ?? [])].map(({ shader }) => shader);
  for (const shader of new Set(shaders)) {
    problems.push(
      ...(await engine.checkShader('material', shader)).map((problem) => ({
        ...problem,
        file: inBundle(problem.file),
      })),
    );
  }
  for (const { file, references } of hasErrors(problems) ? [] : bundle.manifest.presets) {
    for (const role of ROLES) {
      const { width, height, rgba } = await renderPreset(engine, bundle.presets[bundle.pathOf(file)], role);
      const reference = await assetHost.decodeImage(bundle.read(bundle.pathOf(references[role])).slice());
      const percent =
        reference.data.length === rgba.length
          ? differenceOf(reference, { width, height, data: rgba }, REFERENCE_DRIFT.tolerance).percent
          : 100;
      const message = `as ${role}, ${percent.toFixed(1)}% of its pixels differ from ${references[role]}`;
      if (percent > REFERENCE_DRIFT.allow) problems.push({ severity: 'error', file: inBundle(file), message });
    }
  }
  engine.dispose();
  return problems;
}
