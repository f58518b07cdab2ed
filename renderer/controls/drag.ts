/** A press that moves less than this many pixels is a click. */
const CLICK_SLACK = 3;

export interface DragHandlers {
  /** `dx` and `dy` are CSS pixels since the last call. */
  move: (dx: number, dy: number, event: PointerEvent) => void;
  click?: (event: PointerEvent) => void;
}

/** Follows the pointer from `start` until it is released, wherever it goes. */
export function drag(start: PointerEvent, { move, click }: DragHandlers): void {
  const element = start.currentTarget as Element;
  const finished = new AbortController();
  const { signal } = finished;
  let last = start;
  element.setPointerCapture(start.pointerId);

  addEventListener(
    'pointermove',
    (event) => {
      const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (last === start && Math.hypot(dx, dy) < CLICK_SLACK) return;
      last = event;
      move(dx, dy, event);
    },
    { signal },
  );
  for (const type of ['pointerup', 'pointercancel'] as const) {
    addEventListener(
      type,
      (event) => {
        finished.abort();
        if (last === start && type === 'pointerup') click?.(event);
      },
      { signal },
    );
  }
}

/** Where the pointer is across and down an element, from 0 to 1. */
export function shareOf(element: Element, { clientX, clientY }: MouseEvent): [number, number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [clamp((clientX - left) / width, 0, 1), clamp((clientY - top) / height, 0, 1)];
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
