// `celadon/runtime`. Its declaration file is made from this file alone, so the public types mention only three.js.
import type { Object3D, OrthographicCamera, PerspectiveCamera, WebGLRenderer } from 'three';
import { Bundle } from '#shared/bundle/bundle';
import { attach } from './attach';

export type GameCamera = PerspectiveCamera | OrthographicCamera;

export interface AttachOptions {
  /** Whose lights to use. Default: the scene's, where it has any. */
  lights?: 'scene' | 'bundle';
  /** By material name, over what the bundle says. Materials that neither names take the bundle's first preset. */
  materials?: Record<string, { preset?: string; role?: 'foreground' | 'background' }>;
}

export interface AttachedLook {
  /** Call this in place of `renderer.render(scene, camera)`. `time` is in seconds, for shaders. */
  render(camera: GameCamera, time?: number): void;
  /** Call this after adding or removing meshes, or changing their materials. Movement and animation need no call. */
  refresh(): Promise<void>;
  dispose(): void;
}

export interface LoadedBundle {
  presets: string[];
  /** Resolves once the shaders have compiled. The scene's own objects are not changed. */
  attach(renderer: WebGLRenderer, scene: Object3D, options?: AttachOptions): Promise<AttachedLook>;
}

/** Fetches and verifies a `*.celadon.zip`. */
export async function loadBundle(source: string | URL | ArrayBuffer): Promise<LoadedBundle> {
  const response = source instanceof ArrayBuffer ? new Response(source) : await fetch(source);
  if (!response.ok) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  const bundle = new Bundle(new Uint8Array(await response.arrayBuffer()), response.url || 'the bundle');
  return {
    presets: bundle.manifest.presets.map(({ name }) => name),
    attach: (renderer, scene, options) => attach(bundle, renderer, scene, options),
  };
}
