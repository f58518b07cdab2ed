import { rm } from 'node:fs/promises';
import { basename } from 'pathe';
import { referencedPaths } from '#shared/document/project-paths';
import type { Reply } from '#shared/ipc';
import { readScene, writeProject } from '../files/projects';
import { toFileError } from '../files/disk';
import { DEMO_PROJECT } from '../locations';
import type { Handlers, Page } from '../shell/page';
import type { Dialogs } from './dialogs';
import type { OpenDocument } from './open-document';
import { readAutosave, Recovery } from './recovery';

/** Opening, saving and recovering. Every path that gets written comes from a dialog or is the open project's own. */
export function documentHandlers(
  page: Page,
  document: OpenDocument,
  dialogs: Dialogs,
  onUsed: (path: string) => void,
): Handlers {
  const { access, window } = page;
  const recovery = new Recovery();
  window.webContents.on('render-process-gone', () => recovery.leaveBehind());

  function adopt(path: string | undefined): void {
    document.adopt(path);
    if (!document.ownPath) return;
    dialogs.workBeside(document.ownPath);
    onUsed(document.ownPath);
  }

  async function offerRecovery(file: string): Promise<Reply<'project:recover'>> {
    const { origin, savedAt, project } = readAutosave(file);
    const answer = await dialogs.ask({
      message: `Recover unsaved work on ${origin ? basename(origin) : 'an untitled project'}?`,
      detail: `Celadon did not close properly. The work is from ${savedAt.toLocaleString()}.`,
      buttons: ['Recover', 'Discard', 'Later'],
    });
    if (answer === 'Recover') {
      for (const path of [...referencedPaths(project), ...(origin ? [origin] : [])]) access.grant(path);
      adopt(origin);
      await recovery.keep(project, origin);
    }
    if (answer !== 'Later') await rm(file);
    return answer === 'Recover' ? { path: origin ?? '', project } : undefined;
  }

  return {
    'project:read'(path) {
      access.require(path);
      access.beginOpening();
      return readScene(path, access);
    },
    'project:adopt'(path) {
      if (!path) access.beginOpening();
      adopt(path ? access.require(path) : undefined);
      access.finishOpening();
    },
    async 'project:save'({ project, askWhere }) {
      for (const file of referencedPaths(project)) access.require(file);
      const title = document.path === DEMO_PROJECT ? 'Save a copy of the demo' : 'Save project';
      const path =
        (!askWhere && document.projectFile) || (await dialogs.askWhereToSave(title, `${document.stem}.celadon`));
      if (!path) return undefined;
      const saved = await document.whileSaving(() => writeProject(project, path, access));
      adopt(access.grant(path));
      return { path, project: saved, hasMovedFiles: saved !== project };
    },
    'project:autosave': (project) => recovery.keep(project, document.path),
    async 'project:recover'() {
      for (const file of recovery.abandoned) {
        const recovered = await offerRecovery(file).catch((error: unknown) => Promise.reject(toFileError(error, file)));
        if (recovered) return recovered;
      }
    },
    async 'window:close'() {
      await recovery.keep(undefined);
      window.destroy();
    },
  };
}
