import { strFromU8 } from 'fflate';
import { relative } from 'pathe';
import { mapPresetPaths, parsePreset, type Preset } from '../document/preset';
import { resolvedFrom } from '../document/project-paths';
import { isTextureValue } from '../document/values';
import { parseVersioned } from '../document/versioned-file';
import { FileError, messageOf } from '../problem';
import type { ShaderDefinition } from '../shader/definition';
import { readShader } from '../shader/reflect';
import { unzip, type Files } from './archive';
import { hashOf, MANIFEST_FILE, MANIFEST_NAME, type Manifest } from './format';
import { LOOK_FILE, mapLookPaths, type LoadedLook } from './scene-look';

/** A bundle in memory. Once constructed it is known to be whole, and to refer to nothing outside itself. */
export class Bundle {
  readonly manifest: Manifest;
  readonly files: Files;
  /** Paths in presets and the look lie under this folder, which exists nowhere. */
  readonly root: string;
  /** By path. */
  readonly presets: Record<string, Preset> = {};
  readonly look?: LoadedLook;

  /** Throws a `FileError` that names `path`. */
  constructor(
    bytes: Uint8Array,
    readonly path: string,
  ) {
    try {
      this.files = unzip(bytes);
      const manifest = this.files.get(MANIFEST_NAME);
      if (!manifest) throw new Error(`not a Celadon bundle: it has no ${MANIFEST_NAME}`);
      this.manifest = parseVersioned(strFromU8(manifest), path, MANIFEST_FILE);
      // No file can spell its own hash, so no path can climb out of this folder and back in.
      this.root = `/${hashOf(manifest)}`;
      this.verifyHashes();

      for (const { file, thumbnail, references } of this.manifest.presets) {
        for (const picture of [thumbnail, ...Object.values(references)]) this.read(this.pathOf(picture));
        this.presets[this.pathOf(file)] = this.readPreset(this.pathOf(file));
      }
      this.look = this.manifest.look === undefined ? undefined : this.readLook(this.pathOf(this.manifest.look));
    } catch (error) {
      const where = error instanceof FileError && error.file !== path ? `${this.nameOf(error.file)}: ` : '';
      throw new FileError(path, where + messageOf(error));
    }
  }

  pathOf(name: string): string {
    return `${this.root}/${name}`;
  }

  nameOf(path: string): string {
    return path.startsWith(`${this.root}/`) ? relative(this.root, path) : path;
  }

  read(path: string): Uint8Array {
    const bytes = path.startsWith(`${this.root}/`) && this.files.get(this.nameOf(path));
    if (!bytes) throw new Error(`"${this.nameOf(path)}" is outside the bundle`);
    return bytes;
  }

  readShader(path: string): ShaderDefinition {
    return readShader(path, { libraryFolder: '/celadon', readText: (file) => this.text(file) });
  }

  private text(path: string): string {
    return strFromU8(this.read(path));
  }

  private verifyHashes(): void {
    const listed = new Map(Object.entries(this.manifest.files));
    for (const name of listed.keys()) if (!this.files.has(name)) throw new Error(`"${name}" is missing`);
    for (const [name, bytes] of this.files) {
      if (name === MANIFEST_NAME) continue;
      if (!listed.has(name)) throw new Error(`"${name}" is not in the manifest`);
      if (listed.get(name) !== hashOf(bytes))
        throw new Error(`"${name}" has the wrong hash: it is damaged or was changed`);
    }
  }

  private readPreset(path: string): Preset {
    const preset = parsePreset(this.text(path), path);
    mapPresetPaths(preset, (file) => (this.read(file), file), true);
    this.verifyShader(preset.shader);
    return preset;
  }

  private readLook(path: string): LoadedLook {
    const look = mapLookPaths(parseVersioned(this.text(path), path, LOOK_FILE), resolvedFrom(path));
    mapLookPaths(look, (file) => (this.read(file), file), true);
    for (const { shader } of look.post) this.verifyShader(shader);
    const unlisted = look.materials.find(({ preset }) => !Object.hasOwn(this.presets, preset));
    if (unlisted) throw new Error(`the look uses "${this.nameOf(unlisted.preset)}", which is not one of its presets`);
    return { look, presets: this.presets };
  }

  private verifyShader(path: string): void {
    this.read(path);
    const { problems, parameters } = this.readShader(path);
    const error = problems.find(({ severity }) => severity === 'error');
    if (error) throw new FileError(`${error.file}:${error.line ?? 1}`, error.message);
    const defaults = parameters.flatMap((parameter) => [
      parameter.default,
      parameter.backgroundDefault,
      parameter.before,
    ]);
    for (const value of defaults) if (isTextureValue(value) && value.file) this.read(value.file);
  }
}
