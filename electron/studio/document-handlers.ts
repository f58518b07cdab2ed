import { rm } from 'node:fs/promises';
import { referencedPaths } from '#shared/document/project-paths';
import type { Reply } from '#shared/ipc';
import { basename } from '#shared/paths';
import { FileError } from '#shared/problem';
import { toFileError } from '../files/disk';
import { filesOf, readScene, revisionOnDisk } from '../files/projects';
import { SnapshotFolder } from '../files/snapshot-folder';
import type { Handlers, Page } from '../shell/page';
import type { Dialogs } from './dialogs';
import type { OpenDocument } from './open-document';
import { dropSnapshots, readAutosave, Recovery } from './recovery';
import { saveProject } from './save-project';
import { Snapshots } from './snapshots';

/** Opening, saving and recovering. Every path that gets written comes from a dialog or is the open project's own. */
export function documentHandlers(
  page: Page,
  document: OpenDocument,
  dialogs: Dialogs,
  onUsed: (path: string) => void,
): Handlers {
  const { access, window } = page;
  const recovery = new Recovery();
  const snapshots = new Snapshots(document, recovery, access);
  window.webContents.on('render-process-gone', () => recovery.leaveBehind());

  function adopt(path: string | undefined): void {
    dropSnapshots(recovery.snapshots);
    document.adopt(path);
    if (!document.ownPath) return;
    dialogs.workBeside(document.ownPath);
    onUsed(document.ownPath);
  }

  function known(path: string): string {
    if (!access.knows(path)) throw new FileError(path, 'this file has not been opened');
    return path;
  }

  async function offerRecovery(file: string): Promise<Reply<'project:recover'>> {
    const { savedAt, ...work } = readAutosave(file);
    const { path, revision } = work;
    const isOvertaken = revision !== undefined && revision !== (revisionOnDisk(path) ?? revision);
    const answer = await dialogs.ask({
      message: `Recover unsaved work on ${path ? basename(path) : 'an untitled project'}?`,
      detail:
        `Celadon did not close properly. The work is from ${savedAt.toLocaleString()}.` +
        (isOvertaken ? ' The project has been saved since then. Undo goes back to that version.' : ''),
      buttons: ['Recover', 'Discard', 'Later'],
    });
    if (answer === 'Recover') {
      access.learn([...referencedPaths(work.project), ...(work.graph ? [work.graph.path] : [])]);
      adopt(path || undefined);
      await recovery.keep(work);
      await SnapshotFolder.beside(file).carryTo(recovery.snapshots, 'copy');
    }
    if (answer === 'Later') return undefined;
    await rm(file);
    dropSnapshots(SnapshotFolder.beside(file));
    return answer === 'Recover' ? work : undefined;
  }

  return {
    ...snapshots.handlers,
    'files:hold': ({ holder, paths }) =>
      access.hold(
        holder,
        paths.filter((path) => access.knows(path)),
      ),
    'project:read'(path) {
      const scene = readScene(known(path));
      access.learn(filesOf(scene));
      return scene;
    },
    'project:adopt': (path) => adopt(path ? known(path) : undefined),
    async 'project:save'(request) {
      const saved = await saveProject(request, document, dialogs, access);
      if (!saved) return undefined;
      await snapshots.followSave(saved.path, saved.moves);
      adopt(saved.path);
      return saved;
    },
    'project:autosave': (work) => recovery.keep(work && { ...work, path: document.path ?? '' }),
    async 'project:recover'() {
      // One that cannot be read stays, and must not stand in the way of the others.
      const failures: FileError[] = [];
      for (const file of recovery.abandoned) {
        const recovered = await offerRecovery(file).catch(
          (error: unknown) => void failures.push(toFileError(error, file)),
        );
        if (recovered) return recovered;
      }
      if (failures.length > 0) throw failures[0];
    },
    async 'window:close'() {
      await recovery.keep(undefined);
      dropSnapshots(recovery.snapshots);
      window.destroy();
    },
  };
}
