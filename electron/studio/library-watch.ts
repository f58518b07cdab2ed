import { fileTypeOf } from '#shared/file-types';
import { isUnder } from '#shared/paths';
import type { LibraryFolders } from '../files/library';
import { ASSETS_FOLDER } from '../locations';
import type { Page } from '../shell/page';

const SETTLE_MS = 80;

/** Gives the function to call with each new listing. The page may then read its files, and hears when it is out of date. */
export function libraryWatch(
  page: Page,
  library: 'presets' | 'styles',
): (folders: LibraryFolders[], files: string[]) => void {
  let timer: NodeJS.Timeout | undefined;
  const watcher = page.watcher(() => {
    clearTimeout(timer);
    timer = setTimeout(() => page.send(`${library}:changed`, undefined), SETTLE_MS);
  });
  return (folders, files) => {
    page.access.hold(library, files);
    const watched = [...folders.flatMap(Object.values), ...files.filter((file) => fileTypeOf(file) !== 'image')];
    watcher.watchOnly(watched.filter((path) => path && !isUnder(ASSETS_FOLDER, path)));
  };
}
