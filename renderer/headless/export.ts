import { basename, extname } from 'pathe';
import type { Problem } from '#shared/problem';
import type { ExportJob } from '#shared/render-job';
import { request } from '../app/main-process';
import { packBundle } from '../bundles/pack-bundle';
import { planGlb } from '../bundles/plan-glb';
import type { Engine } from '../engine/engine';

/** `celadon export`. Lists what goes out before it is written. */
export async function exportJob(engine: Engine, { input, project, format, presets }: ExportJob): Promise<Problem[]> {
  if (presets.length === 0) engine.follow({ project });
  await engine.settled();

  if (format === 'glb') {
    const { plan, losses } = planGlb(project, engine.status);
    await request('job:say', losses.join('\n'));
    await request('export:write', { glb: plan });
    return [];
  }

  const options =
    presets.length > 0
      ? { name: presets[0].name, home: presets[0].path.replace(/\/presets(\/[^/]+)$/, '$1') }
      : { name: basename(input, extname(input)), home: input };
  const { bytes, files } = await packBundle(
    presets.length > 0 ? { presets } : { project, status: engine.status },
    options,
  );
  await request('job:say', files.map(({ name }) => name).join('\n'));
  await request('export:write', { bundle: bytes });
  const message = "is packed, though it lies outside the project's folder";
  return files.flatMap(({ outside }) => (outside ? [{ severity: 'warning', file: outside, message }] : []));
}
