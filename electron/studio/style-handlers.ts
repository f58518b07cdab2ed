import { produce } from 'immer';
import { unusedId } from '#shared/document/project';
import { fileTypeOf } from '#shared/file-types';
import { isUnder, resolve } from '#shared/paths';
import { FileError } from '#shared/problem';
import { parseStyle, serializeStyle, STYLE_SUFFIX, type StyleEntry, type StyleFile } from '#shared/styles/style';
import { writeAtomically } from '../files/atomic-write';
import { exists, readText } from '../files/disk';
import { presetFolders, presetName } from '../files/presets';
import { listStyles, readStyle, styleFolders } from '../files/styles';
import { ASSETS_FOLDER } from '../locations';
import type { Handlers, Page } from '../shell/page';
import { libraryWatch } from './library-watch';
import type { OpenDocument } from './open-document';

/** The style browser's files. */
export function styleHandlers(page: Page, document: OpenDocument): Handlers {
  /** Those that the user picked or dropped, wherever they lie. */
  const chosen = new Set<string>();
  const follow = libraryWatch(page, 'styles');

  return {
    'style:list'() {
      const { files, ...listing } = listStyles(document.ownPath, [...chosen]);
      // A style may name a preset that is still to be written.
      follow([styleFolders(document.ownPath), presetFolders(document.ownPath)], files);
      return listing;
    },
    'style:add'(path) {
      readStyle(page.access.require(path), 'file', document.ownPath);
      chosen.add(path);
    },
    async 'style:copy'({ reference }) {
      const { entries } = listStyles(document.ownPath, [...chosen]);
      const entry = entries.find((candidate) => candidate.reference === reference);
      if (!entry) throw new FileError(reference, 'no such style');
      const folder = styleFolders(document.ownPath).user!;
      const taken = entries.map(({ style }) => ({ id: style.name }));
      let path = resolve(folder, unusedId(`${entry.style.name} copy`, taken) + STYLE_SUFFIX);
      // A style that cannot be read is not listed, and must not be replaced.
      while (exists(path)) path = path.replace(STYLE_SUFFIX, ` copy${STYLE_SUFFIX}`);
      await writeAtomically(path, serializeStyle(readForCopy(entry, document.ownPath), path));
      return page.access.choose(path);
    },
  };
}

/** Presets that are not built in go by their paths, since a copy elsewhere would not find them by name. */
function readForCopy({ path, source }: StyleEntry, opened?: string): StyleFile {
  const own = readStyle(path, source, opened).files.filter(
    (file) => fileTypeOf(file) === 'preset' && !isUnder(ASSETS_FOLDER, file),
  );
  return produce(parseStyle(readText(path), path), ({ materials }) => {
    for (const rule of Object.values(materials))
      rule.preset &&= own.find((file) => presetName(file) === rule.preset) ?? rule.preset;
  });
}
