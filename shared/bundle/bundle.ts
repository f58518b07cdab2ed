import { strFromU8 } from 'fflate';
import { mapPresetPaths, parsePreset, type Preset } from '../document/preset';
import { resolvedFrom } from '../document/project-paths';
import { parseVersioned } from '../document/versioned-file';
import { cubeFacesOf, fileTypeOf, type FileType } from '../file-types';
import { hashOf } from '../hash';
import { relative } from '../paths';
import { FileError, messageOf } from '../problem';
import type { ShaderDefinition } from '../shader/definition';
import { defaultImagesOf } from '../shader/parameter-values';
import { readShader } from '../shader/reflect';
import { unzip, type Files } from './archive';
import { MANIFEST_FILE, MANIFEST_NAME, type Manifest } from './format';
import { LOOK_FILE, mapLookPaths, type LoadedLook } from './scene-look';

/** A graph's sources are shader files too, by their names. */
type Part = FileType | 'graph source';

/** Where each kind of file may lie. A bundle is unpacked into a project or the settings folder, and keeps to its own part. */
const PLACES: Partial<Record<Part, RegExp>> = {
  look: /^[^/]+$/,
  preset: /^presets\/[^/]+$/,
  shader: /^shaders\/.+\.glsl$/i,
  'graph source': /^graphs\/.+\.(glsl|graph\.json)$/i,
  image: /^(textures|ramps|thumbnails|references)\//,
};

/**
 * A bundle in memory. Once constructed it is known to be whole, to refer to nothing outside itself, and to hold nothing
 * but what its manifest leads to.
 */
export class Bundle {
  readonly manifest: Manifest;
  readonly files: Files;
  /** Paths in presets and the look lie under this folder, which exists nowhere. */
  readonly root: string;
  /** By path. */
  readonly presets: Record<string, Preset> = {};
  readonly look?: LoadedLook;
  private readonly declared = new Set([MANIFEST_NAME]);
  /** By a graph's path, that of its GLSL. */
  private readonly compiled = new Map<string, string>();
  private readonly verifiedShaders = new Set<string>();
  private readonly usedGraphs = new Set<string>();
  /** The files of the shaders that are not made from graphs. */
  private readonly shaderFiles = new Set<string>();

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

      for (const { file, shader } of this.manifest.graphs ?? [])
        this.compiled.set(this.pathOf(file), this.pathOf(shader));
      for (const { file, thumbnail, references, ramps } of this.manifest.presets) {
        for (const picture of [thumbnail, ...Object.values(references), ...ramps.map((ramp) => ramp.file)])
          this.declare(this.pathOf(picture), 'image');
        this.presets[this.pathOf(file)] = this.readPreset(this.pathOf(file));
      }
      for (const { file } of this.manifest.textures) this.declare(this.pathOf(file), 'image');
      this.look = this.manifest.look === undefined ? undefined : this.readLook(this.pathOf(this.manifest.look));
      for (const { file, sources } of this.manifest.graphs ?? []) {
        if (!this.usedGraphs.has(this.pathOf(file))) throw new Error(`nothing in it uses the graph "${file}"`);
        for (const source of [file, ...sources]) this.declare(this.pathOf(source), 'graph source');
      }
      const stray = [...this.files.keys()].find((name) => !this.declared.has(name));
      if (stray) throw new Error(`"${stray}" is in it, but its manifest declares no use for it`);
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

  /** Whether it is GLSL that only stands in for a graph, and so is of no use to someone who has the graph. */
  isOnlyForGames(name: string): boolean {
    return PLACES.shader!.test(name) && !this.shaderFiles.has(this.pathOf(name));
  }

  /** For a graph, it reads the GLSL that came with it. */
  readShader(path: string): ShaderDefinition {
    return readShader(this.compiled.get(path) ?? path, {
      libraryFolder: '/celadon',
      readText: (file) => this.text(file),
    });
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

  private declare(path: string, ...types: Part[]): string {
    this.read(path);
    const name = this.nameOf(path);
    if (
      !types.some(
        (type) => fileTypeOf(name) === (type === 'graph source' ? 'shader' : type) && PLACES[type]!.test(name),
      )
    )
      throw new Error(`"${name}" is not the name of a bundle's ${types.join(' or ')}`);
    for (const face of [name, ...(cubeFacesOf(name) ?? [])]) this.declared.add(face);
    return path;
  }

  private readPreset(path: string): Preset {
    const preset = parsePreset(this.text(this.declare(path, 'preset')), path);
    mapPresetPaths(preset, (file) => (file === preset.shader ? file : this.declare(file, 'image')), true);
    this.verifyShader(preset.shader);
    return preset;
  }

  private readLook(path: string): LoadedLook {
    const written = parseVersioned(this.text(this.declare(path, 'look')), path, LOOK_FILE);
    const look = mapLookPaths(written, resolvedFrom(path));
    mapLookPaths(
      look,
      (file) => (this.compiled.has(file) ? file : this.declare(file, 'preset', 'shader', 'image')),
      true,
    );
    for (const { shader } of look.post) this.verifyShader(shader);
    const unlisted = look.materials.find(({ preset }) => !Object.hasOwn(this.presets, preset));
    if (unlisted) throw new Error(`the look uses "${this.nameOf(unlisted.preset)}", which is not one of its presets`);
    return { look, presets: this.presets };
  }

  private verifyShader(path: string): void {
    if (this.verifiedShaders.has(path)) return;
    this.verifiedShaders.add(path);
    this.declare(this.compiled.get(path) ?? path, 'shader');
    const { problems, parameters, files } = this.readShader(path);
    const error = problems.find(({ severity }) => severity === 'error');
    if (error) throw new FileError(`${error.file}:${error.line ?? 1}`, error.message);
    for (const file of files) this.declare(file, 'shader');
    if (this.compiled.has(path)) this.usedGraphs.add(path);
    else for (const file of files) this.shaderFiles.add(file);
    for (const image of defaultImagesOf(parameters)) this.declare(image, 'image');
  }
}
