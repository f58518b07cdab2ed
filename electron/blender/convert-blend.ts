import type { ConvertedBlend } from '#shared/blender';
import { EXTENSIONS } from '#shared/file-types';
import { dirname, resolve } from '#shared/paths';
import { toProblem, type Problem } from '#shared/problem';
import { createQueue } from '#shared/queue';
import { ContentCache, keyOf } from '../files/content-cache';
import { readBytes, stampOf, statOf } from '../files/disk';
import { realPathOf } from '../files/identity';
import { gltfReferences, jsonOfGlb } from '../files/references/gltf';
import { settingsPath } from '../settings';
import { versionOfBlend } from './blend-header';
import { findBlender } from './find-blender';
import { reportSchema, runBlender, SCRIPTS, type Report } from './run-blender';

const MAX_CACHE_BYTES = 2 * 2 ** 30;

/** Blender may use every core, and much memory. */
const oneAtATime = createQueue();

/**
 * A .blend file as a GLB. The cache holds Blender's report under the file's contents, and the GLB under those and the
 * contents of the other files that the report lists.
 */
export async function convertBlend(
  model: string,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<ConvertedBlend> {
  const stamp = stampOf(model);
  const bytes = await readBytes(model);
  const job = { file: realPathOf(model), savedBy: await versionOfBlend(bytes), readable: EXTENSIONS.image };
  const program = findBlender();
  // An update changes the program's stamp, and asking for its version would mean starting it.
  const key = await keyOf([bytes, realPathOf(program), stampOf(program), SCRIPTS, job.readable]);
  const cache = new ContentCache(settingsPath('blend-cache'), MAX_CACHE_BYTES);

  async function lookUp(): Promise<ConvertedBlend | undefined> {
    const report = parseReport(await cache.read(`${key}.json`));
    const inputs = report && (await readInputs(report, job.file, key));
    const glb = inputs && (await cache.read(inputs.entry));
    return glb && resultOf(model, glb, report!, inputs!);
  }

  async function make(): Promise<ConvertedBlend> {
    onProgress(0);
    const started = BigInt(Date.now());
    const { report, glb } = await oneAtATime(() => runBlender(program, job, signal, onProgress));
    const inputs = await readInputs(report, job.file, key);
    const isFresh = (file: string): boolean => {
      const changed = statOf(file)?.ctimeMs ?? 0n;
      return changed > started && changed <= Date.now();
    };
    // Blender may have read either version of a file that was saved meanwhile.
    if (stampOf(model) !== stamp || inputs.files.some(isFresh)) return convertBlend(model, signal, onProgress);
    // The update that the warning asks for leaves the stamp of a launcher, such as Snap's, as it was.
    if (!report.needsUpdate) {
      await cache.write(inputs.entry, glb);
      await cache.write(`${key}.json`, Buffer.from(JSON.stringify(report)));
    }
    return resultOf(model, glb, report, inputs);
  }

  return (await lookUp()) ?? make();
}

interface Inputs {
  files: string[];
  /** The GLB's name in the cache. */
  entry: string;
  problems: Problem[];
}

async function readInputs(report: Report, blend: string, key: string): Promise<Inputs> {
  const files = report.inputs.map((name) => resolve(dirname(blend), name));
  const [hashes, problems]: [string[], Problem[]] = [[], []];
  for (const file of files) {
    const bytes = await readBytes(file).catch((error: unknown) => void problems.push(toProblem(error, file)));
    hashes.push(await keyOf([bytes]));
  }
  return { files, problems, entry: `${await keyOf([key, report, ...hashes])}.glb` };
}

function parseReport(bytes: Uint8Array | undefined): Report | undefined {
  try {
    return reportSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return undefined;
  }
}

function resultOf(model: string, glb: Uint8Array<ArrayBuffer>, report: Report, inputs: Inputs): ConvertedBlend {
  const json = jsonOfGlb(Buffer.from(glb.buffer, glb.byteOffset, glb.length));
  const warnings = report.warnings.map((message): Problem => ({ severity: 'warning', file: model, message }));
  return {
    glb,
    references: gltfReferences(json, model),
    inputs: inputs.files,
    problems: [...inputs.problems, ...warnings],
  };
}
