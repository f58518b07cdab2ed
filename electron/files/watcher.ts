import { statSync, type Stats } from 'node:fs';
import { watch, type FSWatcher } from 'chokidar';

/** Some editors delete or empty a file before they write it. It counts as lost only after this long. */
const GRACE_MS = 1500;
/** A save between reading a file and starting to watch it would be missed, so a file this fresh is reported. */
const FRESH_MS = 2000;

interface Watch {
  watcher: FSWatcher;
  grace?: NodeJS.Timeout;
}

/** Reports saves to a set of files, which need not exist yet. The listener must bear repeats. */
export class FileWatcher {
  private readonly watches = new Map<string, Watch>();

  constructor(
    private readonly onChange: (path: string) => void,
    private readonly onError: (path: string, error: unknown) => void,
  ) {}

  watchOnly(paths: string[]): void {
    const wanted = new Set(paths);
    for (const [path, { watcher, grace }] of this.watches) {
      if (wanted.has(path)) continue;
      clearTimeout(grace);
      void watcher.close();
      this.watches.delete(path);
    }
    for (const path of wanted) if (!this.watches.has(path)) this.start(path);
  }

  private start(path: string): void {
    // chokidar's `atomic` holds events back; the grace period does that job without delaying a finished save.
    const entry: Watch = { watcher: watch(path, { ignoreInitial: true, atomic: false, depth: 0 }) };
    this.watches.set(path, entry);
    entry.watcher
      .on('all', () => {
        clearTimeout(entry.grace);
        if (statOf(path)?.size) this.onChange(path);
        else entry.grace = setTimeout(() => this.onChange(path), GRACE_MS);
      })
      .on('ready', () => {
        const stats = statOf(path);
        if (stats?.size && Date.now() - stats.ctimeMs < FRESH_MS) this.onChange(path);
      })
      .on('error', (error) => this.onError(path, error));
  }
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
