import { dirname, resolve } from 'pathe';
import { BUILT_IN_TEXTURE } from '#shared/file-types';

/** The bundle lies in `out/main`. */
export const BUILD_FOLDER = resolve(import.meta.dirname, '..');
/** A packaged app keeps them beside its archive, where they can be watched and other programs can open them. */
export const ASSETS_FOLDER = resolve(BUILD_FOLDER, BUILD_FOLDER.endsWith('.asar/out') ? '../..' : '..', 'assets');
export const SHADER_FOLDER = resolve(ASSETS_FOLDER, 'shaders');
export const ICON = resolve(ASSETS_FOLDER, 'icon.png');
export const DEMO_PROJECT = resolve(ASSETS_FOLDER, 'demo/demo.celadon');
export const DEMO_FOLDER = dirname(DEMO_PROJECT);

export function isInside(folder: string, path: string): boolean {
  return resolve(path).startsWith(`${folder}/`);
}

/** The file behind a texture reference, which is either a path or a built-in name. */
export function locate(reference: string): string {
  if (!reference.startsWith(BUILT_IN_TEXTURE)) return resolve(reference);
  return resolve(ASSETS_FOLDER, 'textures', reference.slice(BUILT_IN_TEXTURE.length));
}
