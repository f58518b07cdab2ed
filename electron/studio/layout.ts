import { layoutSchema, type Layout } from '#shared/layout';
import { createQueue } from '#shared/queue';
import { writeAtomically } from '../files/atomic-write';
import { readOptionalJson } from '../files/disk';
import { settingsPath } from '../settings';

const layoutPath = (): string => settingsPath('layout.json');
let unwritten: Layout = {};
const inTurn = createQueue();

/** The layout is a convenience, so an unreadable or unwritable one is no error. */
export function readLayout(): Layout {
  return readOptionalJson(layoutPath(), layoutSchema) ?? {};
}

/** Merges into the file as it is now, which keeps what another open studio has changed. */
export function changeLayout(changes: Layout): Promise<void> {
  Object.assign(unwritten, changes);
  return inTurn(writeChanges);
}

/** A drag sends changes faster than they are written, so one write takes all that have gathered. */
async function writeChanges(): Promise<void> {
  if (Object.keys(unwritten).length === 0) return;
  const text = JSON.stringify({ ...readLayout(), ...unwritten });
  unwritten = {};
  await writeAtomically(layoutPath(), text).catch(() => undefined);
}
