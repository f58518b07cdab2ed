import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import type { SceneFormat } from '#shared/targets/formats';
import { sentencesOf } from '#shared/targets/requests';
import type { Studio } from './studio';

/** Exports the open project, agreeing to every outside file. Gives a sentence for each loss and note. */
export async function exportScene(studio: Studio, format: SceneFormat, output: string) {
  await studio.answerDialogs(output);
  const plan = await studio.run(async ({ exports }, chosen) => {
    await exports.prepareScene(chosen);
    const { strangers, losses, notes } = exports.outgoing!.ready!;
    await exports.write({ agreed: strangers.map(({ file }) => file) });
    return { losses: losses!, notes };
  }, format);
  return sentencesOf(plan);
}

/** Packs the open project's look, which must lie in its own folder. */
export async function exportBundle(studio: Studio, output: string) {
  await studio.answerDialogs(output);
  await studio.run(async ({ exports }) => {
    await exports.prepareBundle();
    await exports.write();
  });
}

/** Each file below a folder, with something that changes whenever it is written. */
export function stampsIn(folder: string) {
  const stamps = readdirSync(folder, { recursive: true, encoding: 'utf8' }).flatMap((name) => {
    const stats = statSync(join(folder, name), { bigint: true, throwIfNoEntry: false });
    return stats?.isFile() ? [[name.replaceAll('\\', '/'), `${stats.ino} ${stats.mtimeNs}`] as const] : [];
  });
  return Object.fromEntries(stamps);
}

export const jsonOfGlb = (glb: Buffer) => JSON.parse(glb.toString('utf8', 20, 20 + glb.readUInt32LE(12)));

/** What the Khronos validator refuses. */
export async function errorsInGlb(glb: Uint8Array): Promise<string[]> {
  const { issues } = await validateBytes(new Uint8Array(glb), { maxIssues: 0 });
  return issues.messages.flatMap(({ severity, code, pointer }: any) => (severity === 0 ? [`${code} ${pointer}`] : []));
}
