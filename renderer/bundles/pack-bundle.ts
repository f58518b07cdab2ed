import { Bundle } from '#shared/bundle/bundle';
import { BUNDLE_LIMITS, type Manifest } from '#shared/bundle/format';
import { Packing } from '#shared/bundle/packing';
import { withUnusedSlotsEmpty } from '#shared/bundle/used-slots';
import { linearToSrgb } from '#shared/color';
import { presetOf, THUMBNAIL_FRAME, type Preset, type PresetEntry } from '#shared/document/preset';
import { ROLES, type Project, type Role } from '#shared/document/project';
import type { Ramp } from '#shared/document/values';
import type { Picture } from '#shared/ipc';
import { rampColorAt } from '#shared/ramp';
import type { Parameter } from '#shared/shader/definition';
import { isPerRole, valueForRole } from '#shared/shader/parameter-values';
import { STANDARD_INPUTS } from '#shared/shader/standard-inputs';
import { assetHost, request } from '../host/main-process';
import { Engine } from '../engine/engine';
import type { EngineStatus } from '../engine/status';
import { withGraphsVerified } from './bundle-graphs';
import { BundleFiles } from './bundle-files';
import { renderPreset, renderReference } from './bundle-renders';
import { withFaceShadowMaps } from './face-shadow-maps';
import { lookOfProject, type AddPreset } from './project-look';

const RAMP_STRIP_WIDTH = 256;

/** Either presets, or a whole project's look along with what its engine has loaded. */
export type BundleContents = { presets: PresetEntry[] } | { project: Project; status: EngineStatus };

export interface PackedBundle {
  bundle: Uint8Array<ArrayBuffer>;
  /** The files that it was made from, and of those the presets that were asked for. */
  sources: string[];
  presets: string[];
  files: { name: string; size: number }[];
  /** A sentence for each thing that is left out. */
  notes: string[];
}

type Added = { name: string; file: string; preset: Preset; parameters: Parameter[] };

/** A preset's, as PNG files. */
interface Pictures {
  thumbnail: Uint8Array;
  references: Record<Role, Uint8Array>;
  ramps: { parameter: string; role: Role; png: Uint8Array }[];
}

export interface PackOptions {
  name: string;
  signal?: AbortSignal;
  onProgress?: (fraction: number) => unknown;
}

export async function packBundle(
  contents: BundleContents,
  { name, signal, onProgress }: PackOptions,
): Promise<PackedBundle> {
  const packing = new Packing(name);
  const files = new BundleFiles(packing, await request('shader:libraryFolder'));
  const notes: string[] = [];
  const added: Added[] = [];
  const addPreset: AddPreset = async (wantedName, stored, adjust = (preset) => preset) => {
    signal?.throwIfAborted();
    const shader = await files.addShader('material', stored.shader);
    const { parameters, path } = shader;
    const complete = presetOf(stored, parameters, stored.globals, stored.description);
    const preset = await withFaceShadowMaps(adjust(withUnusedSlotsEmpty(complete, shader), parameters), files, signal);
    for (const values of [preset.values, preset.backgroundValues, preset.globals])
      await files.addImages(parameters, values);
    await files.addImages(STANDARD_INPUTS, preset.inputs);
    added.push({ ...packing.addPreset(wantedName, preset, path), preset, parameters });
    return added.at(-1)!.file;
  };
  if ('presets' in contents) for (const entry of contents.presets) await addPreset(entry.name, entry.preset);
  else packing.addLook(await lookOfProject(contents.project, contents.status, files, addPreset, notes));
  // Drawing takes long, so the files are counted first: the manifest, and each preset's thumbnail, references and ramps.
  const count = added.reduce((sum, entry) => sum + 1 + ROLES.length + stripsOf(entry).length, packing.files.size + 1);
  if (count > BUNDLE_LIMITS.files)
    throw new Error(
      `the ${added.length} presets of "${name}" need ${count} files, and a bundle holds ${BUNDLE_LIMITS.files}`,
    );

  const readFile = async (path: string): Promise<ArrayBuffer> =>
    files.derived.get(path)?.slice().buffer ?? assetHost.readFile(path);
  const engine = new Engine(document.createElement('canvas'), { ...assetHost, readFile, watch: () => undefined });
  // A style gives many materials the same preset.
  const drawn = new Map<string, Pictures>();
  try {
    for (const [index, entry] of added.entries()) {
      signal?.throwIfAborted();
      onProgress?.(index / added.length);
      const key = JSON.stringify(entry.preset);
      if (!drawn.has(key)) drawn.set(key, await drawPictures(entry, engine));
      packing.manifest.presets.push(withPictures(entry, drawn.get(key)!, packing));
    }
  } finally {
    engine.dispose();
  }

  // Reading it back means that nothing is exported which import would refuse.
  const bundle = packing.toZip();
  const readBack = await withGraphsVerified(new Bundle(bundle, name));
  const listed = [...readBack.files].map(([packed, { length: size }]) => ({ name: packed, size }));
  const presets = 'presets' in contents ? contents.presets.map(({ path }) => path) : [];
  return { bundle, sources: [...files.sources], presets, files: listed, notes };
}

function stripsOf({ preset, parameters }: Added): { parameter: Parameter; role: Role }[] {
  return parameters
    .filter(({ kind }) => kind === 'ramp')
    .flatMap((parameter) =>
      (isPerRole(parameter, preset) ? ROLES : ROLES.slice(0, 1)).map((role) => ({ parameter, role })),
    );
}

async function drawPictures(entry: Added, engine: Engine): Promise<Pictures> {
  const { preset } = entry;
  const encode = (picture: Picture): Promise<Uint8Array> => request('picture:encode', picture);
  const reference = async (role: Role): Promise<Uint8Array> => encode(await renderReference(engine, preset, role));

  const ramps: Pictures['ramps'] = [];
  for (const { parameter, role } of stripsOf(entry)) {
    const strip = stripOf(valueForRole(parameter, preset, role, preset.globals) as Ramp);
    ramps.push({ parameter: parameter.name, role, png: await encode(strip) });
  }
  return {
    ramps,
    thumbnail: await encode(await renderPreset(engine, preset, 'foreground', THUMBNAIL_FRAME)),
    references: { foreground: await reference('foreground'), background: await reference('background') },
  };
}

function withPictures({ name, file }: Added, pictures: Pictures, packing: Packing): Manifest['presets'][number] {
  const reference = (role: Role): string =>
    packing.addPicture('references', `${name}-${role}`, pictures.references[role]);
  return {
    name,
    file,
    thumbnail: packing.addPicture('thumbnails', name, pictures.thumbnail),
    references: { foreground: reference('foreground'), background: reference('background') },
    ramps: pictures.ramps.map(({ parameter, role, png }) => ({
      parameter,
      role,
      file: packing.addPicture(`ramps/${packing.manifest.name}`, `${name}-${parameter}-${role}`, png),
    })),
  };
}

function stripOf(ramp: Ramp): Picture {
  const texels = Array.from({ length: RAMP_STRIP_WIDTH }, (_, x) =>
    rampColorAt(ramp, (x + 0.5) / RAMP_STRIP_WIDTH).with(3, 1),
  );
  return {
    width: RAMP_STRIP_WIDTH,
    height: 1,
    rgba: Uint8Array.from(texels.flat(), (value) => Math.round(linearToSrgb(value) * 255)),
  };
}
