import { dirname } from 'pathe';
import { BUNDLE_SUFFIX } from '#shared/bundle/format';
import { fileTypeOf } from '#shared/file-types';
import { exportHandlers } from '../bundles/export-handlers';
import { readLook } from '../bundles/looks';
import type { FileAccess } from '../files/access';
import { presetFolders } from '../files/presets';
import { runImageTask } from '../images/image-service';
import type { Handlers } from '../shell/page';
import type { Dialogs } from './dialogs';
import type { OpenDocument } from './open-document';

export function bundleHandlers(access: FileAccess, document: OpenDocument, dialogs: Dialogs): Handlers {
  return {
    ...exportHandlers(access, (format) =>
      dialogs.askWhereToSave('Export', document.stem + (format === 'glb' ? '-mtoon.glb' : BUNDLE_SUFFIX)),
    ),
    async 'bundle:import'({ path, into }) {
      const presets = presetFolders(document.ownPath)[into];
      if (!presets) throw new Error('save the project first, so that it has a folder');
      const written = await runImageTask('unpackBundle', { path: access.require(path), folder: dirname(presets) });
      const look = written.find((file) => fileTypeOf(file) === 'look');
      return look === undefined ? undefined : readLook(look, access);
    },
  };
}
