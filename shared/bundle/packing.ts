import { strToU8 } from 'fflate';
import { mapPresetPaths, PRESET_SUFFIX, serializePreset, type Preset } from '../document/preset';
import { relativeTo } from '../document/project-paths';
import { serializeVersioned } from '../document/versioned-file';
import { cubeFacesOf, graphName, isGraphFile, MAX_FILE_NAME, toFileName } from '../file-types';
import { hashOf } from '../hash';
import { basename, dirname, extname, relative } from '../paths';
import { relinkShader } from '../shader/relink';
import { zip, type Files } from './archive';
import { MANIFEST_FILE, MANIFEST_NAME, type Manifest } from './format';
import { relocatedSource, type GraphSources } from './graph-sources';
import { LOOK_FILE, LOOK_SUFFIX, mapLookPaths, type SceneLook } from './scene-look';

/** Lays files out in a bundle, and points every reference at the packed copy. Add what is referred to first. */
export class Packing {
  readonly files: Files = new Map();
  readonly manifest: Manifest;
  private readonly places = new Map<string, string>();
  /** Apart from `places`, since a GLSL file may be packed both for a game and for editing. */
  private readonly sourcePlaces = new Map<string, string>();
  private readonly taken = new Set<string>();

  constructor(name: string) {
    // It also names the look's file.
    const stem = toFileName(name.slice(0, MAX_FILE_NAME - LOOK_SUFFIX.length));
    this.manifest = { name: stem, presets: [], textures: [], files: {} };
  }

  has(source: string): boolean {
    return this.places.has(source);
  }

  /** `faces` holds one image, or the six of a cube map. */
  addImage(source: string, faces: Uint8Array[], extension = extname(source)): void {
    const folder = `textures/${this.manifest.name}`;
    const stemOf = (path: string): string => basename(path.replace(/^\w{2,}:/, ''), extname(path));
    // Faces find each other by name, so they keep theirs, in a folder of their own.
    const cube = faces.length === 6 && this.freeName(folder, 'cube', '');
    for (const [index, face] of (cube ? cubeFacesOf(source)! : [source]).entries()) {
      this.put(this.freeName(cube || folder, stemOf(face), extension.toLowerCase()), faces[index], face);
    }
  }

  describeImage(source: string, colorSpace: 'srgb' | 'linear', isCleanedOcclusion: boolean): void {
    const file = this.places.get(source)!;
    const isListed = this.manifest.textures.some(
      (texture) => texture.file === file && texture.colorSpace === colorSpace,
    );
    if (!isListed) this.manifest.textures.push({ file, colorSpace, isCleanedOcclusion });
  }

  /** A shader with all that it includes. The library goes along, so that a later Celadon draws it the same. */
  addShader(texts: Map<string, string>, isLibrary: (path: string) => boolean): void {
    const fresh = [...texts].filter(([path]) => !this.has(path));
    for (const [path] of fresh) {
      const place = this.freeName(
        `shaders/${this.manifest.name}${isLibrary(path) ? '/celadon' : ''}`,
        basename(path).split('.')[0],
        '.glsl',
      );
      this.places.set(path, place);
      if (isLibrary(path)) this.places.set(`<celadon/${basename(path)}>`, place);
    }
    for (const [path, text] of fresh) {
      const place = this.places.get(path)!;
      const relinked = relinkShader(text, path, (reference) =>
        this.has(reference) ? relative(`/${dirname(place)}`, this.pathOf(reference)) : undefined,
      );
      this.put(place, strToU8(relinked), path);
    }
  }

  /** The nodes of a graph whose shader has been added. From here on, presets and effects name the graph. */
  addGraph(sources: GraphSources): void {
    const { path, texts } = sources;
    const fresh = [...texts.keys()].filter((file) => !this.sourcePlaces.has(file));
    for (const file of fresh) {
      const [stem, extension] = isGraphFile(file)
        ? [graphName(file), '.graph.json']
        : [basename(file, extname(file)), '.glsl'];
      this.sourcePlaces.set(file, this.freeName(`graphs/${this.manifest.name}`, stem, extension));
    }
    const placeOf = (file: string): string | undefined => {
      const image = this.places.get(file)?.startsWith('textures/') ? this.places.get(file) : undefined;
      const place = texts.has(file) ? this.sourcePlaces.get(file) : image;
      return place && `/${place}`;
    };
    for (const file of fresh) this.put(this.sourcePlaces.get(file)!, strToU8(relocatedSource(sources, file, placeOf)));

    const file = this.sourcePlaces.get(path)!;
    const others = [...texts.keys()].map((source) => this.sourcePlaces.get(source)!).filter((name) => name !== file);
    (this.manifest.graphs ??= []).push({ file, shader: this.places.get(path)!, sources: others });
    this.places.set(path, file);
  }

  /** `shaderPath` is the file behind the preset's shader. Gives the packed preset, with paths from the bundle's root. */
  addPreset(name: string, preset: Preset, shaderPath: string): { file: string; name: string } {
    const file = this.freeName('presets', name, PRESET_SUFFIX);
    const packed = mapPresetPaths({ ...preset, shader: shaderPath }, (source) => this.pathOf(source), true);
    this.put(file, strToU8(serializePreset(packed, `/${file}`)));
    this.places.set(file, file);
    return { file, name: basename(file).slice(0, -PRESET_SUFFIX.length) };
  }

  /** Its presets are named by their packed files, and its effects by their shaders' paths. */
  addLook(look: SceneLook): void {
    const file = (this.manifest.look = this.manifest.name + LOOK_SUFFIX);
    const packed = mapLookPaths(look, (source) => relativeTo(`/${file}`)(this.pathOf(source)), true);
    this.put(file, strToU8(serializeVersioned(packed, LOOK_FILE)));
  }

  addPicture(folder: string, stem: string, png: Uint8Array): string {
    const file = this.freeName(folder, stem, '.png');
    this.put(file, png);
    return file;
  }

  toZip(): Uint8Array<ArrayBuffer> {
    const files = Object.fromEntries(
      [...this.files.keys()].sort().map((name) => [name, hashOf(this.files.get(name)!)]),
    );
    const manifest = strToU8(serializeVersioned({ ...this.manifest, files }, MANIFEST_FILE));
    return zip(new Map(this.files).set(MANIFEST_NAME, manifest));
  }

  private pathOf(source: string): string {
    return `/${this.places.get(source)!}`;
  }

  private put(name: string, bytes: Uint8Array, source?: string): void {
    this.files.set(name, bytes);
    if (source !== undefined) this.places.set(source, name);
  }

  private freeName(folder: string, stem: string, extension: string): string {
    for (let number = 1; ; number++) {
      const name = `${folder}/${toFileName(stem.slice(0, 80))}${number > 1 ? `-${number}` : ''}${extension}`;
      if (this.taken.size < this.taken.add(name.normalize().toLowerCase()).size) return name;
    }
  }
}
