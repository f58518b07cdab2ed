import type { Vec3 } from '#shared/document/values';
import { clamp, drag } from '../../controls/drag';
import { dragPoint, project, stepAlong } from '../../engine/camera-moves';
import { useViewport } from '../../stores/viewport';

const BORDER_PIXELS = 14;

export interface UseGizmoSpaceReturn {
  /** In CSS pixels from the viewport's centre. `unitsPerPixel` is not positive behind the camera. */
  place: (point: Vec3) => { x: number; y: number; unitsPerPixel: number };
  /** The point a number of pixels away, as seen face-on. */
  reach: (point: Vec3, direction: Vec3, pixels: number) => Vec3;
  /** The point itself, or where it is out of the picture, the nearest within the border at its depth. */
  inSight: (point: Vec3) => Vec3;
  follow: (start: PointerEvent, from: Vec3, apply: (point: Vec3) => void, axis?: Vec3) => void;
}

export function useGizmoSpace(): UseGizmoSpaceReturn {
  const viewport = useViewport();
  const height = (): number => viewport.size.height / viewport.size.pixelRatio;
  const place: UseGizmoSpaceReturn['place'] = (point) => {
    const { x, y, span } = project(viewport.camera, point);
    return { x: x * height(), y: y * height(), unitsPerPixel: span / height() };
  };
  return {
    place,
    reach: (point, direction, pixels) => stepAlong(point, direction, pixels * place(point).unitsPerPixel),
    inSight(point) {
      const { x, y } = place(point);
      const { width, pixelRatio } = viewport.size;
      const [right, bottom] = [width / pixelRatio / 2 - BORDER_PIXELS, height() / 2 - BORDER_PIXELS];
      const [dx, dy] = [clamp(x, -right, right) - x, clamp(y, -bottom, bottom) - y];
      return dragPoint(viewport.camera, point, dx / height(), dy / height());
    },
    follow(start, from, apply, axis) {
      let point = from;
      drag(start, {
        move: (dx, dy) => apply((point = dragPoint(viewport.camera, point, dx / height(), dy / height(), axis))),
      });
    },
  };
}
