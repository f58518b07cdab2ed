import { presetOnSphere, THUMBNAIL_FRAME, type Preset } from '#shared/document/preset';
import { createProject, ROLES, type Project, type Role } from '#shared/document/project';
import type { Bundle } from '#shared/bundle/bundle';
import type { DecodedImage, Picture } from '#shared/ipc';
import { lookDifference } from '#shared/look-difference';
import { hasErrors, throwFirstError, type Problem } from '#shared/problem';
import { assetHost } from '../host/main-process';
import { Image } from '../engine/assets/textures/image';
import { Engine } from '../engine/engine';
import { bundleHost } from '../engine/runtime/bundle-host';
import { withGraphsVerified } from './bundle-graphs';

interface Reference {
  /** The preset's. */
  file: string;
  role: Role;
  picture: string;
  /** Ends the sentence that says how a new drawing differs. */
  fault?: string;
}

const GPU_ANISOTROPY = 8;
const SIDE = 256;
const REFERENCE_FRAME = { ...THUMBNAIL_FRAME, width: SIDE, height: SIDE, pixelRatio: 1 };

/** A reference shows these side by side. Those of format version 1 show only the first. */
const LIGHTINGS: Partial<Project>[] = [{}, createBacklitScene()];

/** A halo shows only against the light, and a cast shadow needs something to cast it. */
function createBacklitScene(): Pick<Project, 'models' | 'sun'> {
  const { models, sun } = createProject({
    models: [
      { id: 'sphere', shape: 'sphere' },
      { id: 'caster', shape: 'sphere', position: [0.92, 0.8, 0.1], scale: 0.16 },
    ],
    sun: { direction: [0.6, 0.45, -0.66] },
  });
  return { models, sun };
}

/** Throws the first error in the preset's files. */
export async function renderPreset(
  engine: Engine,
  preset: Preset,
  role: Role,
  frame: typeof THUMBNAIL_FRAME,
  lighting: Partial<Project> = {},
): Promise<Picture> {
  const project = { ...presetOnSphere(preset, role), ...lighting };
  // The sphere's UVs are not those that an occlusion map was baked for.
  project.defaultLook.inputs.cleanOcclusion = false;
  engine.follow({ project });
  const picture = await engine.capture(frame, true);
  throwFirstError(engine.status.problems);
  return picture;
}

/** The picture that `checkBundle` compares. */
export async function renderReference(
  engine: Engine,
  preset: Preset,
  role: Role,
  lightings = LIGHTINGS,
): Promise<Picture> {
  const [width, rowBytes] = [SIDE * lightings.length, SIDE * 4];
  const rgba = new Uint8Array(width * SIDE * 4);
  for (const [index, lighting] of lightings.entries()) {
    const view = (await renderPreset(engine, preset, role, REFERENCE_FRAME, lighting)).rgba;
    for (let y = 0; y < SIDE; y++)
      rgba.set(view.subarray(y * rowBytes, (y + 1) * rowBytes), (y * lightings.length + index) * rowBytes);
  }
  return { width, height: SIDE, rgba };
}

/** Compiles every shader from the bundle's own files, and draws each preset again against its references. */
export async function checkBundle(bundle: Bundle): Promise<Problem[]> {
  const engine = engineFor(await withGraphsVerified(bundle));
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
  const references = (hasErrors(problems) ? [] : bundle.manifest.presets).flatMap(({ file, references }) =>
    ROLES.map((role) => ({ file, role, picture: references[role] })),
  );
  let faulty = await findFaults(bundle, references, engine);
  engine.dispose();

  // Only a real GPU filters textures anisotropically, and a step can turn that into a patch of another colour.
  if (faulty.length > 0) {
    const other = engineFor(bundle);
    Image.anisotropy = other.gpu.isSoftware ? GPU_ANISOTROPY : 1;
    faulty = await findFaults(bundle, faulty, other);
    other.dispose();
  }
  for (const { file, role, picture, fault } of faulty)
    problems.push({
      severity: 'error',
      file: inBundle(file),
      message: `as ${role}, its pixels differ from ${picture}${fault}`,
    });
  return problems;
}

function engineFor(bundle: Bundle): Engine {
  const { decodeImage, hangs } = assetHost;
  return new Engine(document.createElement('canvas'), { ...bundleHost(bundle), decodeImage, hangs });
}

async function findFaults(bundle: Bundle, references: Reference[], engine: Engine): Promise<Reference[]> {
  const faulty: Reference[] = [];
  const faults = new Map<string, string | undefined>();
  for (const reference of references) {
    const { file, role, picture } = reference;
    const preset = bundle.presets[bundle.pathOf(file)];
    const key = JSON.stringify([preset, role, bundle.manifest.files[picture]]);
    if (!faults.has(key)) {
      const pixels = await assetHost.decodeImage(bundle.read(bundle.pathOf(picture)).slice());
      faults.set(key, await faultAgainst(pixels, engine, preset, role));
    }
    const fault = faults.get(key);
    if (fault) faulty.push({ ...reference, fault });
  }
  return faulty;
}

async function faultAgainst(
  reference: DecodedImage,
  engine: Engine,
  preset: Preset,
  role: Role,
): Promise<string | undefined> {
  const lightings = reference.width === SIDE ? LIGHTINGS.slice(0, 1) : LIGHTINGS;
  const { width, height, rgba } = await renderReference(engine, preset, role, lightings);
  if (reference.width !== width || reference.height !== height || !(reference.data instanceof Uint8Array))
    return `, which should be an 8-bit picture of ${width}×${height}`;
  const { excess, x, y } = lookDifference(reference, { width, height, data: rgba });
  return excess > 1 ? ` around (${x}, ${y}), by more than another GPU would explain` : undefined;
}
