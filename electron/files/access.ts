import { resolve } from 'pathe';
import { cubeFacesOf } from '#shared/file-types';
import { FileError } from '#shared/problem';
import { ASSETS_FOLDER, isInside } from '../locations';

/** The files a page may touch: Celadon's own, those the user chose, and those they refer to. */
export class FileAccess {
  private granted = new Set<string>();
  private sinceOpening = new Set<string>();

  /** Naming one face of a cube map names all six. */
  grant(path: string): string {
    const file = resolve(path);
    for (const member of cubeFacesOf(file) ?? [file]) {
      this.granted.add(member);
      this.sinceOpening.add(member);
    }
    return file;
  }

  /** The open project keeps its files until `finishOpening`, in case the next one fails to open. */
  beginOpening(): void {
    this.sinceOpening = new Set();
  }

  finishOpening(): void {
    this.granted = new Set(this.sinceOpening);
  }

  wasGranted(path: string): boolean {
    return this.granted.has(resolve(path));
  }

  allows(path: string): boolean {
    return this.wasGranted(path) || isInside(ASSETS_FOLDER, path);
  }

  require(path: string): string {
    if (!this.allows(path)) throw new FileError(path, 'the open project does not refer to this file');
    return resolve(path);
  }
}
