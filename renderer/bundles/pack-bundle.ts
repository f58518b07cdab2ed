import { dirname, isAbsolute } from 'pathe';
import { Bundle } from '#shared/bundle/bundle';
import type { Manifest } from '#shared/bundle/format';
import { Packing } from '#shared/bundle/packing';
import { linearToSrgb } from '#shared/color';
import { presetOf, THUMBNAIL_FRAME, type Preset } from '#shared/document/preset';
import { ROLES, type Project, type Role } from '#shared/document/project';
import type { Ramp } from '#shared/document/values';
import type { Picture } from '#shared/ipc';
import { rampColorAt } from '#shared/ramp';
import type { Parameter } from '#shared/shader/definition';
import { isPerRole, valueForRole } from '#shared/shader/parameter-values';
import { STANDARD_INPUTS } from '#shared/shader/standard-inputs';
import { assetHost, request } from '../app/main-process';
import { Engine } from '../engine/engine';
import type { EngineStatus } from '../engine/status';
import { BundleFiles, isBuiltInFile } from './bundle-files';
import { renderPreset } from './bundle-renders';
import { lookOfProject, type AddPreset } from './project-look';

const RAMP_STRIP_WIDTH = 256;

/** Either presets, or a whole project's look along with what its engine has loaded. */
export type BundleContents =
  { presets: { name: string; preset: Preset }[] } | { project: Project; status: EngineStatus };

export interface PackedBundle {
  bytes: Uint8Array<ArrayBuffer>;
  /** `outside` is the source of a file from beyond the project's folder. */
  files: { name: string; size: number; outside?: string }[];
}

type Added = { name: string; file: string; preset: Preset; parameters: Parameter[] };

export interface PackOptions {
  name: string;
  /** The project's file. */
  home: string;
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

export async function packBundle(
  contents: BundleContents,
  { name, home, signal, onProgress }: PackOptions,
): Promise<PackedBundle> {
  const packing = new Packing(name);
  const files = new BundleFiles(packing);
  const added: Added[] = [];
  const addPreset: AddPreset = async (wantedName, stored, adjust = (preset) => preset) => {
    signal?.throwIfAborted();
    const { parameters, path } = await files.addShader('material', stored.shader);
    const preset = adjust(presetOf(stored, parameters, stored.globals, stored.description), parameters);
    for (const values of [preset.values, preset.backgroundValues, preset.globals])
      await files.addImages(parameters, values);
    await files.addImages(STANDARD_INPUTS, preset.inputs);
    added.push({ ...packing.addPreset(wantedName, preset, path), preset, parameters });
    return added.at(-1)!.file;
  };
  if ('presets' in contents) for (const entry of contents.presets) await addPreset(entry.name, entry.preset);
  else packing.addLook(await lookOfProject(contents.project, contents.status, files, addPreset));

  const readFile = async (path: string): Promise<ArrayBuffer> =>
    files.cleaned.get(path)?.slice().buffer ?? assetHost.readFile(path);
  const engine = new Engine(document.createElement('canvas'), { ...assetHost, readFile, watch: () => undefined });
  try {
    for (const [index, entry] of added.entries()) {
      signal?.throwIfAborted();
      onProgress?.(index / added.length);
      packing.manifest.presets.push(await withPictures(entry, packing, engine));
    }
  } finally {
    engine.dispose();
  }

  // Reading it back means that nothing is exported which import would refuse.
  const bytes = packing.toZip();
  const listed = [...new Bundle(bytes, name).files].map(([packed, { length: size }]) => {
    const source = packing.sources.get(packed) ?? '';
    const isOutside = isAbsolute(source) && !isBuiltInFile(source) && !source.startsWith(`${dirname(home)}/`);
    return { name: packed, size, outside: isOutside ? source : undefined };
  });
  return { bytes, files: listed };
}

async function withPictures(
  { name, file, preset, parameters }: Added,
  packing: Packing,
  engine: Engine,
): Promise<Manifest['presets'][number]> {
  const add = async (folder: string, stem: string, picture: Picture): Promise<string> =>
    packing.addPicture(folder, stem, await request('picture:encode', picture));
  const reference = async (role: Role): Promise<string> =>
    add('references', `${name}-${role}`, await renderPreset(engine, preset, role));

  const ramps: Manifest['presets'][number]['ramps'] = [];
  for (const parameter of parameters.filter(({ kind }) => kind === 'ramp')) {
    for (const role of isPerRole(parameter, preset) ? ROLES : ROLES.slice(0, 1)) {
      const strip = stripOf(valueForRole(parameter, preset, role, preset.globals) as Ramp);
      ramps.push({
        parameter: parameter.name,
        role,
        file: await add(`ramps/${packing.manifest.name}`, `${name}-${parameter.name}-${role}`, strip),
      });
    }
  }
  const thumbnail = await add('thumbnails', name, await renderPreset(engine, preset, 'foreground', THUMBNAIL_FRAME));
  return {
    name,
    file,
    thumbnail,
    references: { foreground: await reference('foreground'), background: await reference('background') },
    ramps,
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
