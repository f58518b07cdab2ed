import { WebGLCubeRenderTarget, type WebGLRenderer } from 'three';
import type { Model } from '#shared/document/project';
import { cubeFacesOf } from '#shared/file-types';
import { hasErrors, messageOf, naming, type Problem } from '#shared/problem';
import type { ShaderDefinition, ShaderKind } from '#shared/shader/definition';
import type { AssetHost } from './asset-host';
import { Claims } from './claims';
import { DerivedImages } from './derived/derived-images';
import { maskReader } from './derived/face-shadow';
import type { MaskSet } from './derived/recipe';
import { LoadedModel } from './models/loaded-model';
import { modelReader } from './models/read-model';
import { createShape } from './models/shapes';
import type { VrmAnimation } from './poses/vrm-animation';
import { fingerprintOf, ResourceCache, type Resource } from './resources';
import { buildCubeMap } from './textures/cube-map';
import type { Image } from './textures/image';
import { ImageDecoder } from './textures/image-decoder';
import { Uploads } from './textures/uploads';

const KIND_NAMES: Record<ShaderKind, string> = { material: 'a material', post: 'a post effect', view: 'a view' };

const embeddedKey = ({ root }: LoadedModel, name: string): string => `embedded ${root.id} ${name}`;

/** Each kind of thing that the engine loads. Asking for one starts its load and keeps it alive. */
export class Assets {
  readonly claims = new Claims();
  readonly cache: ResourceCache;
  readonly derived: DerivedImages;
  readonly uploads: Uploads;
  private readonly decoder: ImageDecoder;
  /** Since the last sweep, and before it. */
  private reported: [now: Problem[], before: Problem[]] = [[], []];

  constructor(
    private readonly host: AssetHost,
    private readonly renderer: WebGLRenderer,
    onChange: () => void,
  ) {
    this.cache = new ResourceCache(this.claims, onChange);
    this.uploads = new Uploads(renderer, onChange);
    this.decoder = new ImageDecoder(host, this.uploads);
    this.derived = new DerivedImages(host, this.decoder, this.claims, onChange);
  }

  /** Whether all that is in use has had its first load, if only a failed one, and every texture has its pixels. */
  get isLoaded(): boolean {
    return !this.uploads.isBusy && this.cache.inUse.every(({ revision }) => revision > 0);
  }

  get problems(): Problem[] {
    return [
      ...this.cache.inUse.flatMap(({ problems }) => problems),
      ...this.uploads.problems,
      ...this.derived.problems,
      ...this.reported[1],
    ];
  }

  /** For something that was asked for and is not there. It is listed for as long as it is asked for. */
  report(problem: Problem): void {
    this.claims.make(() => this.reported[0].push(problem));
  }

  /** Ends an update: frees what it did not ask for, and starts the jobs that it did. */
  sweep(): void {
    this.reported = [[], this.reported[0]];
    this.cache.sweep();
    this.derived.sweep(this.isLoaded);
  }

  model({ id, file, shape, formerMaterials }: Model): Resource<LoadedModel> {
    const { liveScene } = this.host;
    if (file && !liveScene)
      return this.cache.use(
        `model ${id} ${file} ${Boolean(formerMaterials)}`,
        file,
        modelReader(file, this.host, this.decoder, (texture) => this.uploads.send(texture), formerMaterials),
      );
    const build = (): LoadedModel => new LoadedModel(liveScene?.() ?? createShape(shape!));
    return this.cache.use(`shape ${id} ${shape}`, id, async () => ({ fingerprint: '', build }));
  }

  shader(kind: ShaderKind, reference: string): Resource<ShaderDefinition> {
    return this.cache.use(`${kind} ${reference}`, reference, async (dependOn) => {
      const shader = await this.host.readShader(kind, reference);
      shader.files.forEach(dependOn);
      const problems = [...shader.problems];
      // Any material or post effect can stand in as a view.
      if (shader.kind !== kind && kind !== 'view' && !hasErrors(problems)) {
        const message = `this is ${KIND_NAMES[shader.kind]}, not ${KIND_NAMES[kind]}`;
        problems.push({ severity: 'error', file: shader.path, message });
      }
      return { fingerprint: JSON.stringify(shader), problems, build: hasErrors(problems) ? undefined : () => shader };
    });
  }

  image(path: string): Resource<Image> {
    return this.cache.use(`image ${path}`, path, async (dependOn) => {
      dependOn(path);
      const bytes = await this.host.readFile(path);
      return {
        fingerprint: fingerprintOf(bytes),
        size: bytes.byteLength,
        build: () => this.decoder.decode(bytes, path),
      };
    });
  }

  animation(path: string): Resource<VrmAnimation> {
    return this.cache.use(`animation ${path}`, path, async (dependOn) => {
      dependOn(path);
      const bytes = await this.host.readFile(path);
      const { readVrmAnimation } = await import('./poses/vrm-animation');
      return { fingerprint: await fingerprintOf(bytes), build: () => readVrmAnimation(bytes) };
    });
  }

  /** The masks of a face shadow map, by any one of them. */
  masks(path: string): Resource<MaskSet> {
    return this.cache.use(`masks ${path}`, path, maskReader(path, this.host, this.decoder));
  }

  /** An image of a model by name: a path where it is on disk, and nothing while it is decoded or if there is none. */
  modelImage({ id, file = id }: Model, loaded: LoadedModel, name: string): string | Image | undefined {
    const source = loaded.namedImages.get(name);
    if (typeof source !== 'object' || !('bytes' in source)) return source;
    const build = (): Promise<Image> =>
      source.bytes
        .then((bytes) => this.decoder.decode(bytes.slice(0), name))
        .catch((error) => Promise.reject(new Error(`embedded image "${name}": ${messageOf(error)}`)));
    return this.cache.use(embeddedKey(loaded, name), file, async () => ({ fingerprint: '', build })).value;
  }

  /** Looks without loading. */
  loadedModelImage(loaded: LoadedModel, name: string): Image | undefined {
    const source = loaded.namedImages.get(name);
    if (typeof source === 'string') return this.loadedImage(source);
    return source && 'bytes' in source ? this.cache.peek<Image>(embeddedKey(loaded, name)) : source;
  }

  /** Looks without loading. */
  loadedImage(path: string): Image | undefined {
    return this.cache.peek<Image>(`image ${path}`);
  }

  /** They are drawn on the GPU, so unlike images they go with a lost context. */
  rebuildCubeMaps(): void {
    for (const resource of this.cache.inUse) if (resource.value instanceof WebGLCubeRenderTarget) resource.rebuild();
  }

  cubeMap(path: string): Resource<WebGLCubeRenderTarget> {
    return this.cache.use(`cube ${path}`, path, async (dependOn) => {
      const files = cubeFacesOf(path) ?? [path];
      files.forEach(dependOn);
      const contents = await Promise.all(files.map((file) => naming(file, this.host.readFile(file))));
      const build = async (): Promise<WebGLCubeRenderTarget> => {
        const decodings = files.map((file, face) => naming(file, this.decoder.decode(contents[face], file)));
        try {
          return buildCubeMap(this.renderer, await Promise.all(decodings));
        } finally {
          for (const decoding of decodings)
            decoding.then(
              (image) => image.dispose(),
              () => undefined,
            );
        }
      };
      return { fingerprint: await fingerprintOf(...contents), build };
    });
  }
}
