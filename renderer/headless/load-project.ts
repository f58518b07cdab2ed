import { auditProject } from '#shared/document/audit';
import { withOwnLooks } from '#shared/document/own-looks';
import type { Project } from '#shared/document/project';
import { fileTypeOf } from '#shared/file-types';
import { attachLooks } from '#shared/model/attachment';
import type { Problem } from '#shared/problem';
import type { StyleEntry } from '#shared/styles/style';
import type { Engine } from '../engine/engine';
import { shaderKey } from '../engine/shading/shader-versions';
import { styled } from './styled';

/** Loads a project as the studio would show it. `problems` are the project file's own, apart from the engine's. */
export async function loadProject(
  engine: Engine,
  stored: Project,
  path: string,
  isStrict = false,
  style?: StyleEntry,
): Promise<{ project: Project; problems: Problem[] }> {
  const project = await followAttached(engine, stored, path, (attached) => engine.follow({ project: attached }), style);
  await engine.settled();
  return { project, problems: audit(engine, project, path, isStrict) };
}

/** Loads the models, puts each look on the material that it was made for, and has `follow` show the result. */
export function followAttached(
  engine: Engine,
  stored: Project,
  path: string,
  follow: (project: Project) => void,
  style?: StyleEntry,
): Promise<Project> {
  return engine.preload.models(stored.models, (outcomes) => {
    const loaded = outcomes.flatMap(({ summary }, at) => (summary ? [[stored.models[at].id, summary] as const] : []));
    const contents = new Map(loaded);
    const isBare = fileTypeOf(path) === 'model';
    const models = stored.models.map((model) =>
      isBare && contents.has(model.id) ? withOwnLooks(model, contents.get(model.id)!) : model,
    );
    const project = styled(attachLooks({ ...stored, models }, contents).project, path, style, contents);
    follow(project);
    return project;
  });
}

export function audit(engine: Engine, project: Project, path: string, isStrict = false): Problem[] {
  const { models, shaders } = engine.status;
  return auditProject(
    project,
    path,
    { models, shaderOf: (kind, name) => shaders.get(shaderKey(kind, name)) },
    isStrict,
  );
}
