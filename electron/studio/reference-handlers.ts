import type { Handlers, Page } from '../shell/page';

/** Reference images are watched apart from the engine's files, since no picture depends on them. */
export function referenceHandlers(page: Page): Handlers {
  const watcher = page.watcher((path) => page.send('reference:changed', path));
  return { 'reference:watch': (paths) => watcher.watchOnly(paths.filter((path) => page.access.knows(path))) };
}
