import { Color, Vector3, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import { clearPatches } from '../gpu/clear-patches';
import { DrawList } from '../gpu/draw-list';
import type { TargetFormat, Targets } from '../gpu/targets';
import { cameraFor, windowOf, type Frame, type Region } from '../scene/camera';
import { lightUniforms } from '../scene/lights';
import { originFor, seenFrom } from '../scene/origin';
import type { Scenery } from '../scene/scenery';
import type { Kept, Pass, PassContext, Picture } from './pass';
import { gridOf, lendTargets, onGrid } from './schedule';

/** A program that samples these outside a pass that supplies them sees an empty scene, and no veil. */
const NO_INPUTS = { celadon_picture: null, celadon_geometry: null, celadon_isVeiled: false };

export interface Painting {
  frame: Frame;
  /** Default: the whole picture. */
  region?: Region;
  /** Keeps those that this painting used, and frees the rest. */
  targets: Targets;
  /** Pictures that have been made already, by name. */
  given?: Map<string, Picture>;
  /** Has the last pass draw only `core`, in its place in a target that holds the whole picture. */
  into?: { target: WebGLRenderTarget; core: Region };
}

/** Where a pass draws. */
interface Place {
  target: WebGLRenderTarget | null;
  /** On the pass's own grid. */
  pixels: Region;
  window: number[];
}

/** Draws lists of passes. It knows none of them. */
export class Painter {
  private readonly list: DrawList;
  private readonly kept = new Map<string, Kept>();

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly scenery: Scenery,
  ) {
    this.list = new DrawList(renderer);
  }

  /** Poses the scene and draws every one of the passes, whose programs must be ready. Gives the last one's target. */
  paint(passes: Pass[], painting: Painting): WebGLRenderTarget | null {
    const { stage } = this.scenery;
    const { camera, time } = painting.frame;
    // A game's objects cannot be moved.
    const origin = stage.models.some(({ loaded }) => loaded.isLive) ? new Vector3() : originFor(camera);
    const [position, target] = [seenFrom(origin, camera.position), seenFrom(origin, camera.target)];
    stage.pose(time, origin);
    try {
      return this.paintPosed(passes, {
        ...painting,
        frame: { ...painting.frame, camera: { ...camera, position, target } },
      });
    } finally {
      if (origin.lengthSq() > 0) stage.pose(time);
      for (const [key, thing] of this.kept) if (thing.isUnwanted && this.kept.delete(key)) thing.dispose();
    }
  }

  /** What the passes keep on the GPU from frame to frame. */
  get keptBytes(): number {
    return [...this.kept.values()].reduce((sum, { bytes = 0 }) => sum + bytes, 0);
  }

  private paintPosed(passes: Pass[], painting: Painting): WebGLRenderTarget | null {
    const { frame, region = wholeOf(frame), targets, given, into } = painting;
    const { renderer, list } = this;
    const { stage, project, post } = this.scenery;
    const lighting = {
      ...this.scenery.lighting,
      ...lightUniforms(project, stage.origin),
      ...post.veilUniforms,
      celadon_origin: stage.origin,
    };
    const { camera, uniforms } = cameraFor(frame, region, stage.bounds);
    const lent = lendTargets(passes, frame);
    targets.release([...lent.values()]);
    const pictures = new Map(given);
    const places = new Map<string, Place>();

    function placeOf(pass: Pass): Place {
      if (typeof pass.target === 'object') return places.get(pass.target.over)!;
      const grid = gridOf(pass, frame);
      const whole = pass === passes.at(-1) ? into : undefined;
      const pixels = onGrid(whole?.core ?? region, grid, frame);
      const { x, y, width, height } = pixels;
      whole?.target.viewport.set(x, grid.height - y - height, width, height);
      const name = lent.get(pass.output);
      const target = whole?.target ?? (name ? targets.get(name, pass.target as TargetFormat, width, height) : null);
      return { target, pixels, window: windowOf(pixels, grid) };
    }

    /** The target that the list's items are for. */
    let pending: Place | undefined;
    function flush(): void {
      if (pending) list.flush(pending.target, camera);
      pending = undefined;
    }

    for (const pass of passes) {
      const place = placeOf(pass);
      const { target, pixels, window } = place;
      if (pending !== place) flush();
      const inputs = Object.fromEntries(Object.entries(pass.inputs).map(([key, name]) => [key, pictures.get(name)!]));
      const values = { ...lighting, ...this.scenery.constants, ...uniforms, ...valuesOf(inputs, place) };
      const context: PassContext = {
        renderer,
        frame,
        camera,
        inputs,
        values,
        clear(color, patches) {
          flush();
          renderer.setRenderTarget(target);
          renderer.setClearColor(new Color().fromArray(color), color[3]);
          if (patches) clearPatches(renderer, target!, patches);
          else renderer.clear();
          // Even with nothing drawn, a multisampled target has to be resolved.
          pending = place;
        },
        draw(items, more) {
          list.add(items, { ...values, ...more });
          pending = place;
        },
        drawInto(own, ownCamera, items) {
          list.add(items, values);
          list.flush(own, ownCamera);
        },
        readPixel(x, y) {
          flush();
          const pixel = new Float32Array(4);
          renderer.readRenderTargetPixels(target!, x - pixels.x, pixels.y + pixels.height - 1 - y, 1, 1, pixel);
          return [...pixel];
        },
        keep: (key, make) => this.keep(key, make),
      };
      const picture = pass.draw(context) ?? (target && { texture: target.texture, depth: target.depthTexture, window });
      if (picture) pictures.set(pass.output, picture);
      places.set(pass.output, place);
    }
    flush();
    return places.get(passes.at(-1)!.output)!.target;
  }

  /** Call when what the GPU held may have been lost. */
  forget(): void {
    for (const thing of this.kept.values()) thing.forget?.();
  }

  dispose(): void {
    for (const thing of this.kept.values()) thing.dispose();
    this.kept.clear();
  }

  private keep<Thing extends Kept>(key: string, make: () => Thing): Thing {
    if (!this.kept.has(key)) this.kept.set(key, make());
    return this.kept.get(key) as Thing;
  }
}

function wholeOf({ width, height }: Frame): Region {
  return { x: 0, y: 0, width, height };
}

function valuesOf(inputs: Record<string, Picture>, { pixels, window }: Place): Record<string, unknown> {
  return Object.assign(
    { ...NO_INPUTS, celadon_targetSize: [pixels.width, pixels.height], celadon_passWindow: window },
    ...Object.entries(inputs).map(([uniform, { texture, values }]) => ({ [uniform]: texture, ...values })),
  );
}
