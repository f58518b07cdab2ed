import { z } from 'zod';
import { writeAtomically } from '../files/atomic-write';
import { readOptionalJson } from '../files/disk';
import { settingsPath } from '../settings';

const MAX_RECENT = 10;
const listPath = (): string => settingsPath('recent-files.json');

/** Newest first. The list is a convenience, so an unreadable or unwritable one is no error. */
export function recentFiles(): string[] {
  return readOptionalJson(listPath(), z.array(z.string())) ?? [];
}

export async function rememberFile(path: string): Promise<void> {
  const files = [path, ...recentFiles().filter((file) => file !== path)].slice(0, MAX_RECENT);
  await writeAtomically(listPath(), JSON.stringify(files)).catch(() => undefined);
}
