import type { Vec3 } from '#shared/document/values';
import { drag } from '../../controls/drag';
import { dragPoint, project, stepAlong } from '../../engine/camera-moves';
import { useViewport } from '../../stores/viewport';

export interface UseGizmoSpaceReturn {
  /** In CSS pixels from the viewport's centre. `unitsPerPixel` is not positive behind the camera. */
  place: (point: Vec3) => { x: number; y: number; unitsPerPixel: number };
  /** The point a number of pixels away, as seen face-on. */
  reach: (point: Vec3, direction: Vec3, pixels: number) => Vec3;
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
    follow(start, from, apply, axis) {
      let point = from;
      drag(start, {
        move: (dx, dy) => apply((point = dragPoint(viewport.camera, point, dx / height(), dy / height(), axis))),
      });
    },
  };
}
