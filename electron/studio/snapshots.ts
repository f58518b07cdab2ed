import { createHash } from 'node:crypto';
import { referencedPaths } from '#shared/document/project-paths';
import { dirname } from '#shared/paths';
import { toProblem, type Problem } from '#shared/problem';
import type { FileAccess } from '../files/access';
import { exists } from '../files/disk';
import { identityOf, realPathOf } from '../files/identity';
import type { Moves } from '../files/moved';
import { SnapshotFolder } from '../files/snapshot-folder';
import { findStraySnapshots } from '../files/stray-snapshots';
import { settingsPath } from '../settings';
import type { Handlers } from '../shell/page';
import type { OpenDocument } from './open-document';
import type { Recovery } from './recovery';

/** Keeps the snapshots of what is open. They are written as they are taken, so no save or crash has a say in them. */
export class Snapshots {
  /** Of a Save As whose snapshots could not follow, for the next list. */
  private failures: Problem[] = [];
  /** Those of a project's earlier name. They are used where they lie until it is saved. */
  private stray?: { of: string; folder?: SnapshotFolder };

  constructor(
    private readonly document: OpenDocument,
    private readonly recovery: Recovery,
    private readonly access: FileAccess,
  ) {}

  get handlers(): Handlers {
    return {
      'snapshot:list': () => {
        const { projectFile } = this.document;
        this.stray = projectFile ? { of: projectFile, folder: findStraySnapshots(projectFile) } : undefined;
        const { snapshots, problems } = this.folder.list();
        this.access.learn(snapshots.flatMap(({ project }) => referencedPaths(project)));
        return { snapshots, problems: [...this.failures.splice(0), ...problems] };
      },
      'snapshot:write': ({ snapshot, png }) => {
        const { folder, document } = this;
        // Writing would bring back a folder that has been moved away.
        if (document.projectFile && !exists(dirname(folder.path))) document.requireFolder();
        return folder.write(snapshot, png);
      },
      'snapshot:picture': (id) => this.folder.picture(id),
      'snapshot:delete': (id) => this.folder.delete(id),
    };
  }

  /** Call before the document adopts `path`. The project that it was saved from keeps its own, if it still exists. */
  async followSave(path: string, moves: Moves): Promise<void> {
    const { projectFile, renamedTo } = this.document;
    const earlier = renamedTo ?? projectFile;
    const isShared = earlier && exists(earlier) && identityOf(earlier) !== identityOf(path);
    await this.folder
      .carryTo(SnapshotFolder.beside(path), isShared ? 'copy' : 'move', moves)
      .catch((error: unknown) => this.failures.push(toProblem(error, path)));
  }

  /** Nothing is written beside a bare model or the demo. */
  private get folder(): SnapshotFolder {
    const { path, projectFile, renamedTo } = this.document;
    if (!path) return this.recovery.snapshots;
    if (!projectFile) {
      const key = createHash('sha256').update(realPathOf(path)).digest('hex').slice(0, 16);
      return new SnapshotFolder(settingsPath(`snapshots/${key}`));
    }
    const own = SnapshotFolder.beside(projectFile);
    if (exists(own.path)) return own;
    const stray = this.stray?.of === projectFile ? this.stray.folder : undefined;
    if (stray && exists(stray.path)) return stray;
    return SnapshotFolder.beside(renamedTo ?? projectFile);
  }
}
