import {
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  RedFormat,
  UnsignedIntType,
  UnsignedShortType,
  WebGLRenderTarget,
  type Camera,
} from 'three';
import type { DrawItem, GuestItem } from '../gpu/draw-list';
import type { PassContext, Kept } from './pass';

/** A square of texels, from the atlas's bottom left. */
export interface Square {
  x: number;
  y: number;
  side: number;
}

/** Equal cells in one depth texture, so that any number of maps takes one texture unit. It knows what each cell holds. */
export class ShadowAtlas {
  private readonly target: WebGLRenderTarget;
  private held: string[] = [];

  constructor(
    readonly cells: number,
    private readonly cell: { width: number; height: number },
    readonly depthBits: 16 | 24,
  ) {
    const [width, height] = [Math.min(cells, 2) * cell.width, Math.ceil(cells / 2) * cell.height];
    const depthTexture = new DepthTexture(width, height, depthBits === 16 ? UnsignedShortType : UnsignedIntType);
    Object.assign(depthTexture, {
      compareFunction: LessEqualCompare,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
    });
    this.target = new WebGLRenderTarget(width, height, { format: RedFormat, depthTexture });
  }

  get texture(): DepthTexture {
    return this.target.depthTexture!;
  }

  /** The size of a texel in texture coordinates. */
  get texel(): number[] {
    return [1 / this.target.width, 1 / this.target.height];
  }

  get bytes(): number {
    return this.target.width * this.target.height * (this.depthBits === 16 ? 3 : 5);
  }

  holdsAny(keys: string[]): boolean {
    return keys.some((key) => this.held.includes(key));
  }

  /** Gives each key the corner of a cell. One that did not hold that key already is cleared, and is not `isDrawn`. */
  assign(keys: string[], { renderer }: PassContext): { x: number; y: number; isDrawn: boolean }[] {
    const { target, cell } = this;
    return keys.map((key) => {
      const isDrawn = this.held.includes(key);
      let index = this.held.indexOf(key);
      if (!isDrawn) for (index = 0; keys.includes(this.held[index]);) index++;
      this.held[index] = key;
      const [x, y] = [(index % 2) * cell.width, Math.floor(index / 2) * cell.height];
      if (!isDrawn) {
        target.scissor.set(x, y, cell.width, cell.height);
        target.scissorTest = this.cells > 1;
        renderer.setRenderTarget(target);
        renderer.clear(false, true, false);
      }
      return { x, y, isDrawn };
    });
  }

  draw({ x, y, side }: Square, camera: Camera, items: (DrawItem | GuestItem)[], { drawInto }: PassContext): void {
    if (items.length === 0) return;
    this.target.viewport.set(x, y, side, side);
    this.target.scissorTest = false;
    drawInto(this.target, camera, items);
  }

  forget(): void {
    this.held = [];
  }

  dispose(): void {
    this.target.dispose();
  }
}

/** Shadows that last from frame to frame, in an atlas that is made when they are first drawn. */
export class KeptShadows implements Kept {
  protected atlas?: ShadowAtlas;

  get bytes(): number {
    return this.atlas?.bytes ?? 0;
  }

  dispose(): void {
    this.atlas?.dispose();
  }

  forget(): void {
    this.atlas?.forget();
  }
}
