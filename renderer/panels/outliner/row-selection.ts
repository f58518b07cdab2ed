import type { Subject } from '../../engine/scene-queries';
import { extendsSelection, useSelection, type InspectorTab } from '../../stores/selection';

/** A click on row `index` of a list. Shift takes all from the last one selected, and Ctrl or Cmd toggles one. */
export function selectRow(rows: Subject[], index: number, event: MouseEvent, showIn?: InspectorTab): void {
  const selection = useSelection();
  const isIn = (subjects: Subject[]) => (row: Subject) =>
    subjects.some(
      ({ modelId, object, material }) =>
        modelId === row.modelId && object === row.object && (object !== undefined || material === row.material),
    );
  const from = event.shiftKey ? rows.findIndex(isIn(selection.subjects.slice(-1))) : -1;
  if (from < 0 || from === index) return selection.select(rows[index], { showIn, extends: extendsSelection(event) });

  const range = from < index ? rows.slice(from, index + 1) : rows.slice(index, from + 1).reverse();
  const all = [...selection.subjects.filter((subject) => !isIn(range)(subject)), ...range];
  selection.select(rows[index], { showIn });
  selection.subjects = all;
}

/** The up and down arrows go on to the next row, and with Shift take it too. */
export function stepThroughRows({ currentTarget, target, key, shiftKey }: KeyboardEvent): void {
  const rows = [...(currentTarget as Element).querySelectorAll<HTMLElement>('.row .name')];
  const index = rows.findIndex((row) => row.parentElement!.contains(target as Node));
  const next = index < 0 ? undefined : rows[index + (key === 'ArrowDown' ? 1 : -1)];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
  next?.dispatchEvent(new MouseEvent('click', { shiftKey }));
}
