import type { Texture } from 'three';
import { extensionOf, fileTypeOf } from '#shared/file-types';
import type { ModelReferences } from '#shared/ipc';
import { FileError, messageOf, toProblem, type Problem } from '#shared/problem';
import type { AssetHost } from '../asset-host';
import { fingerprintOf, type Reader } from '../resources';
import type { ImageDecoder } from '../textures/image-decoder';
import { ImportContext } from './import-context';
import type { Imported } from './imported';
import { LoadedModel } from './loaded-model';

interface ModelFiles {
  bytes: ArrayBuffer;
  references: ModelReferences;
  companions: Map<string, ArrayBuffer>;
  problems: Problem[];
}

export function modelReader(
  path: string,
  host: AssetHost,
  decoder: ImageDecoder,
  upload?: (texture: Texture) => void,
  isFormer?: boolean,
): Reader<LoadedModel> {
  return async (dependOn) => {
    dependOn(path);
    if (fileTypeOf(path) !== 'model')
      throw new Error('not a model that Celadon reads (glTF, GLB, VRM, OBJ, FBX or .blend)');
    const read = extensionOf(path) === 'blend' ? readThroughBlender : readFiles;
    const { bytes, references, companions, problems } = await read(path, host, dependOn);

    async function build(): Promise<LoadedModel> {
      const context = new ImportContext(path, bytes, references, companions, decoder, upload, isFormer);
      try {
        const imported = await importAny(context);
        for (const buffer of imported.spent ?? []) buffer.transfer(0);
        const model = new LoadedModel(imported, context.images);
        for (const warning of model.warnings) context.report('warning', warning);
        problems.push(...context.problems);
        return model;
      } catch (error) {
        for (const image of context.images) image.dispose();
        throw new Error(`cannot be opened: ${describeFailure(error)}`, { cause: error });
      }
    }
    const listed = JSON.stringify([references, problems]);
    return {
      fingerprint: fingerprintOf(bytes, ...companions.values()).then((digest) => listed + digest),
      size: bytes.byteLength,
      build,
      problems,
    };
  };
}

async function readFiles(path: string, host: AssetHost, dependOn: (path: string) => void): Promise<ModelFiles> {
  const [references, bytes] = await Promise.all([host.findModelReferences(path), host.readFile(path)]);
  const problems: Problem[] = [];
  const companions = new Map<string, ArrayBuffer>();
  for (const [name, file] of Object.entries(references)) {
    if (!isCompanion(path, file)) continue;
    dependOn(file);
    try {
      companions.set(name, await host.readFile(file));
    } catch (error) {
      // An OBJ file without its materials is still worth seeing.
      if (extensionOf(path) !== 'obj') throw new FileError(file, messageOf(error));
      problems.push(toProblem(error, file));
    }
  }
  return { bytes, references, companions, problems };
}

async function readThroughBlender(
  path: string,
  host: AssetHost,
  dependOn: (path: string) => void,
): Promise<ModelFiles> {
  const { glb, references, inputs, problems } = await host.convertBlend(path);
  inputs.forEach(dependOn);
  return { bytes: glb.slice().buffer, references, companions: new Map(), problems };
}

/** Files that the model cannot be built without. Images load on their own. */
function isCompanion(model: string, file: string): boolean {
  if (extensionOf(model) === 'obj') return extensionOf(file) === 'mtl';
  return extensionOf(model) !== 'fbx' && fileTypeOf(file) !== 'image';
}

async function importAny(context: ImportContext): Promise<Imported> {
  const extension = extensionOf(context.path);
  if (extension === 'obj') return (await import('./import-obj')).importObj(context);
  if (extension === 'fbx') return (await import('./import-fbx')).importFbx(context);
  return (await import('./import-gltf')).importGltf(context);
}

/** A parser that runs off the end of its data says so in terms that mean nothing to an artist. */
function describeFailure(error: unknown): string {
  if (error instanceof RangeError || error instanceof TypeError)
    return `the file is incomplete or damaged (${error.message})`;
  return messageOf(error).replace(/^THREE\.\w+: /, '');
}
