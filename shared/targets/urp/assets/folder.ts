import { hashOf } from '../../../hash';
import { dirname } from '../../../paths';
import { Bare, external, mainId, yamlText, type Yaml } from './yaml';

type Contents = string | Uint8Array;

/** The files of an export, each with the `.meta` that gives it its GUID. */
export class AssetFolder {
  readonly files = new Map<string, Contents>();

  constructor(private readonly enginePath: string) {}

  /** It follows from the place alone, so that a second export updates the first. */
  guidOf(path: string): string {
    return hashOf(this.enginePath + path).slice(0, 32);
  }

  /** Gives its GUID. */
  add(path: string, contents: Contents, importer: string, settings: Record<string, Yaml> = {}): string {
    for (let folder = dirname(path); folder !== '.'; folder = dirname(folder))
      this.describe(folder, { folderAsset: new Bare('yes'), DefaultImporter: { externalObjects: {} } });
    this.files.set(path, contents);
    this.describe(path, { [importer]: { externalObjects: {}, ...settings } });
    return this.guidOf(path);
  }

  /** A file of Unity's own with one object in it. Gives a reference to that. */
  addNative(path: string, text: string, kind: Parameters<typeof mainId>[0]): Bare {
    return external(mainId(kind), this.add(path, text, 'NativeFormatImporter', { mainObjectFileID: mainId(kind) }), 2);
  }

  private describe(path: string, fields: Record<string, Yaml>): void {
    this.files.set(`${path}.meta`, yamlText({ fileFormatVersion: 2, guid: new Bare(this.guidOf(path)), ...fields }));
  }
}

/** An object's id in its file. It follows from a name, so that a game's changes to a prefab outlast the next export. */
export function idOf(name: string): number {
  return parseInt(hashOf(name).slice(0, 12), 16) + 1;
}
