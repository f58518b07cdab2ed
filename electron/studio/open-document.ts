import { basename, extname } from 'pathe';
import { fileTypeOf } from '#shared/file-types';
import { readText } from '../files/disk';
import { FileWatcher } from '../files/watcher';
import { DEMO_PROJECT } from '../locations';

/** Which file the window has open, and whether another program has changed it. */
export class OpenDocument {
  /** A project, a bare model or the demo. Absent while untitled. */
  path?: string;
  private knownText?: string;
  private readonly watcher: FileWatcher;

  constructor(onChangedOutside: () => void) {
    const check = (): void => {
      const before = this.knownText;
      this.knownText = this.readOwnFile() ?? before;
      if (this.knownText !== before) onChangedOutside();
    };
    this.watcher = new FileWatcher(check, () => undefined);
  }

  /** Absent for the demo too, which is not the user's. */
  get ownPath(): string | undefined {
    return this.path === DEMO_PROJECT ? undefined : this.path;
  }

  /** Where Save writes without asking. */
  get projectFile(): string | undefined {
    return this.ownPath && fileTypeOf(this.ownPath) === 'project' ? this.ownPath : undefined;
  }

  get stem(): string {
    return this.path ? basename(this.path, extname(this.path)) : 'Untitled';
  }

  adopt(path: string | undefined): void {
    this.path = path;
    this.knownText = this.readOwnFile();
    this.watcher.watchOnly(this.projectFile ? [this.projectFile] : []);
  }

  /** Our own save is no outside change. */
  async whileSaving<Result>(save: () => Promise<Result>): Promise<Result> {
    this.watcher.watchOnly([]);
    return save().finally(() => this.adopt(this.path));
  }

  private readOwnFile(): string | undefined {
    try {
      return this.projectFile && readText(this.projectFile);
    } catch {
      return undefined;
    }
  }
}
