import type { GraphSources } from '#shared/bundle/graph-sources';
import type { Packing } from '#shared/bundle/packing';
import { isTextureValue, type Values } from '#shared/document/values';
import { cubeFacesOf, isGraphFile } from '#shared/file-types';
import { isCubeFile } from '#shared/lut/lut-image';
import { paintingFormatOf } from '#shared/paintings/format';
import { extname, isUnder, resolve } from '#shared/paths';
import { naming, throwFirstError } from '#shared/problem';
import type { Parameter, ShaderDefinition, ShaderKind } from '#shared/shader/definition';
import { relinkShader } from '#shared/shader/relink';
import { assetHost, request } from '../host/main-process';
import { ImageDecoder } from '../engine/assets/textures/image-decoder';
import { formatOf, isWebpWithExif, type Format } from '../engine/assets/textures/image-header';
import { shaderKey } from '../engine/shading/shader-versions';

/** A game reads these as they are. Of any other file, only its pixels are packed, and never its layers. */
const KEPT: Format[] = ['PNG', 'JPEG', 'WebP', 'HDR', 'EXR'];

/** Reads shaders and images into a packing. Anything missing or broken fails by name. */
export class BundleFiles {
  readonly decoder = new ImageDecoder(assetHost);
  /** Cleaned AO and face shadow maps as PNG files, by the names that stand for them. */
  readonly derived = new Map<string, Uint8Array>();
  /** The names that stand for face shadow maps, by the mask that a slot names. */
  readonly faceShadows = new Map<string, string>();

  /** Every file that something in the bundle was made from. */
  readonly sources = new Set<string>();
  /** The images that hold floats, which are linear in any slot. */
  private readonly highRange = new Set<string>();
  private readonly shaders = new Map<string, ShaderDefinition>();

  constructor(
    private readonly packing: Packing,
    private readonly libraryFolder: string,
  ) {}

  async addShader(kind: ShaderKind, reference: string): Promise<ShaderDefinition> {
    const key = shaderKey(kind, reference);
    const shader = this.shaders.get(key) ?? (await assetHost.readShader(kind, reference));
    this.shaders.set(key, shader);
    throwFirstError(shader.problems);
    if (this.packing.has(shader.path)) return shader;

    for (const parameter of shader.parameters) {
      for (const value of [parameter.default, parameter.backgroundDefault, parameter.before])
        await this.addImages([parameter], value ? { [parameter.name]: value } : {});
    }
    for (const file of shader.files) this.sources.add(file);
    const texts = await this.textsOf(shader);
    this.packing.addShader(texts, (path) => isUnder(this.libraryFolder, path));
    if (isGraphFile(shader.path)) this.packing.addGraph(await this.sourcesOf(shader, texts));
    return shader;
  }

  async addImages(parameters: Pick<Parameter, 'name' | 'kind'>[], values: Values): Promise<void> {
    for (const { name, kind } of parameters) {
      const value = values[name];
      if (!isTextureValue(value) || !value.file) continue;
      const { file } = value;
      if (!this.packing.has(file)) await this.addImage(file, (kind === 'cubeMap' && cubeFacesOf(file)) || [file]);
      const isColor = (kind === 'colorTexture' || kind === 'cubeMap') && !this.highRange.has(file);
      const isCleanedOcclusion = this.derived.has(file) && ![...this.faceShadows.values()].includes(file);
      this.packing.describeImage(file, isColor ? 'srgb' : 'linear', isCleanedOcclusion);
    }
  }

  /** `source` is the file that it was made from, or the model that holds that. Gives a name that stands for it in presets. */
  addDerived(name: string, png: Uint8Array, source: string, suffix: string): string {
    this.sources.add(source);
    const known = [...this.derived].find(([, other]) => other === png)?.[0];
    const standIn =
      known ?? `cleaned:${this.derived.size}/${name.replace(/\.\w+$|\s*\(embedded\)$/, '')}-${suffix}.png`;
    if (!this.derived.has(standIn)) this.packing.addImage(standIn, [png]);
    this.derived.set(standIn, png);
    return standIn;
  }

  /** The shader's text and those that it includes. A graph travels as GLSL too, so that a game needs no graph compiler. */
  private async textsOf({ path, files, generated }: ShaderDefinition): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    const reached = new Set([path]);
    for (const file of reached) {
      texts.set(file, (file === path && generated) || new TextDecoder().decode(await read(file)));
      relinkShader(texts.get(file)!, file, (reference) => {
        const included = resolve(this.libraryFolder, reference.replace(/^<celadon\/(.*)>$/, '$1'));
        if (files.includes(included)) reached.add(included);
        return undefined;
      });
    }
    return texts;
  }

  /** A GLSL file that only offers nodes to the search stays at home, as does all else that the picture does not use. */
  private async sourcesOf({ path, files }: ShaderDefinition, included: Map<string, string>): Promise<GraphSources> {
    const texts = new Map([...included].filter(([file]) => !isUnder(this.libraryFolder, file)));
    for (const file of files.filter(isGraphFile)) texts.set(file, new TextDecoder().decode(await read(file)));
    return { path, texts, builtInFolder: (await request('graph:library')).locations.builtInFolder };
  }

  private async addImage(file: string, faces: string[]): Promise<void> {
    const images = await Promise.all(faces.map((face) => naming(face, this.readImage(face))));
    const extension = images.find((image) => image.extension)?.extension;
    if (/^\.(hdr|exr)$/i.test(extension ?? extname(file))) this.highRange.add(file);
    this.packing.addImage(
      file,
      images.map(({ bytes }) => bytes),
      extension,
    );
    for (const face of faces) this.sources.add(face);
  }

  /** It has an extension where its format has changed. */
  private async readImage(file: string): Promise<{ bytes: Uint8Array; extension?: string }> {
    const bytes = new Uint8Array(await assetHost.readFile(file));
    const isPlainImage = !isCubeFile(file) && !paintingFormatOf(bytes);
    if (isPlainImage && KEPT.includes(formatOf(bytes, file)) && !isWebpWithExif(bytes)) return { bytes };
    return request('image:encode', await this.decoder.toPortable(bytes.buffer, file));
  }
}

function read(path: string): Promise<ArrayBuffer> {
  return naming(path, assetHost.readFile(path));
}
