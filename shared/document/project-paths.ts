import { produce } from 'immer';
import { BUILT_IN_TEXTURE, isBuiltInShader } from '../file-types';
import { allLooks, type Project } from './project';
import { isTextureValue, type Values } from './values';

/** Rewrites every reference to one of the user's files. Built-in shaders and textures are left alone. */
export function mapPaths(project: Project, map: (path: string) => string): Project {
  const mapShader = (reference: string): string => (isBuiltInShader(reference) ? reference : map(reference));
  const mapImage = (reference: string): string => (reference.startsWith(BUILT_IN_TEXTURE) ? reference : map(reference));
  const mapTextures = (values: Values): void => {
    for (const value of Object.values(values)) {
      if (isTextureValue(value) && value.file) value.file = mapImage(value.file);
    }
  };

  return produce(project, (draft) => {
    for (const model of draft.models) if (model.file) model.file = map(model.file);
    for (const look of allLooks(draft)) [look.values, look.backgroundValues, look.inputs].forEach(mapTextures);
    for (const user of [...allLooks(draft), ...draft.post]) user.shader = mapShader(user.shader);
    for (const effect of draft.post) mapTextures(effect.values);
    mapTextures(draft.globals);
    draft.views = draft.views.map(mapShader);
    if (draft.environment.panorama) draft.environment.panorama = mapImage(draft.environment.panorama);
  });
}

export function referencedPaths(project: Project): string[] {
  const paths = new Set<string>();
  mapPaths(project, (path) => (paths.add(path), path));
  return [...paths];
}
