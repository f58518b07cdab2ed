import { produce } from 'immer';
import { dirname, relative, resolve } from 'pathe';
import { BUILT_IN_TEXTURE, isBuiltInShader, isRemote } from '../file-types';
import { FileError } from '../problem';
import { allLooks, type Project } from './project';
import { isTextureValue, type Values } from './values';

export type PathMap = (path: string) => string;

/** Anything that names a shader and holds values for it. */
type ShaderUser = { shader?: string } & Partial<Record<'values' | 'backgroundValues' | 'inputs' | 'globals', Values>>;

/** Rewrites every reference to one of the user's files. Built-in shaders and textures are left alone. */
export function mapPaths(project: Project, map: PathMap): Project {
  return produce(project, (draft) => {
    for (const model of draft.models) if (model.file) model.file = map(model.file);
    for (const user of [draft, ...allLooks(draft), ...draft.post]) mapUserPaths(user, map);
    draft.views = draft.views.map((view) => (isBuiltInShader(view) ? view : map(view)));
    if (draft.environment.panorama) draft.environment.panorama = mapImage(draft.environment.panorama, map);
  });
}

/** Changes `user` in place. `withBuiltIns` also maps the textures that ship with Celadon. */
export function mapUserPaths(user: ShaderUser, map: PathMap, withBuiltIns = false): void {
  if (user.shader && !isBuiltInShader(user.shader)) user.shader = map(user.shader);
  for (const values of [user.values, user.backgroundValues, user.inputs, user.globals]) {
    for (const value of Object.values(values ?? {})) {
      if (isTextureValue(value) && value.file) value.file = mapImage(value.file, map, withBuiltIns);
    }
  }
}

export function referencedPaths(project: Project): string[] {
  const paths = new Set<string>();
  mapPaths(project, (path) => (paths.add(path), path));
  return [...paths];
}

/** For reading the references in the file at `holder`. */
export function resolvedFrom(holder: string): PathMap {
  return (reference) => {
    if (isRemote(reference)) throw new FileError(holder, `"${reference}" is on the network. Use a local copy`);
    return resolve(dirname(holder), reference);
  };
}

/** For writing them. */
export function relativeTo(holder: string): PathMap {
  return (file) => {
    const reference = relative(dirname(holder), file);
    return isBuiltInShader(reference) ? `./${reference}` : reference;
  };
}

export function mapImage(reference: string, map: PathMap, withBuiltIns = false): string {
  return !withBuiltIns && reference.startsWith(BUILT_IN_TEXTURE) ? reference : map(reference);
}
