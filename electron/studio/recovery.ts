import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { uptime } from 'node:os';
import { app } from 'electron';
import { basename, resolve } from 'pathe';
import { z } from 'zod';
import type { Project } from '#shared/document/project';
import { parseProject, serializeProject } from '#shared/document/project-file';
import { writeAtomically } from '../files/atomic-write';
import { readText } from '../files/disk';
import { isRunning } from '../processes';

const autosaveSchema = z.object({ origin: z.string().optional(), project: z.unknown() });

export interface Autosave {
  file: string;
  /** The file that the work was opened from. */
  origin?: string;
  savedAt: Date;
  project: Project;
}

const folder = (): string => resolve(app.getPath('userData'), 'recovery');

/** This window's unsaved work on disk. The file outlives the process only after a crash or a kill. */
export class Recovery {
  private file = '';
  private writing: Promise<unknown> = Promise.resolve();

  constructor() {
    this.leaveBehind();
  }

  /** Without a project there is nothing unsaved, and the file goes. Calls take effect in order. */
  keep(project: Project | undefined, origin?: string): Promise<void> {
    const { file } = this;
    const done = this.writing.then(() =>
      project
        ? writeAtomically(
            file,
            `{"origin": ${JSON.stringify(origin ?? '')}, "project": ${serializeProject(project, file)}}`,
          )
        : rmSync(file, { force: true }),
    );
    this.writing = done.catch(() => undefined);
    return done;
  }

  /** After the page has crashed, its file counts as abandoned. */
  leaveBehind(): void {
    this.file = resolve(folder(), `${process.pid}-${Date.now()}.json`);
  }

  /** Newest first. */
  get abandoned(): string[] {
    const files = existsSync(folder()) ? readdirSync(folder()).filter((name) => /^\d+-\d+\.json$/.test(name)) : [];
    return files
      .map((name) => resolve(folder(), name))
      .filter((file) => file !== this.file && !belongsToOtherWindow(file))
      .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  }
}

export function readAutosave(file: string): Autosave {
  const { origin, project } = autosaveSchema.parse(JSON.parse(readText(file)));
  return {
    file,
    origin: origin || undefined,
    savedAt: statSync(file).mtime,
    project: parseProject(JSON.stringify(project), file),
  };
}

function belongsToOtherWindow(file: string): boolean {
  const [pid, startedAt] = basename(file, '.json').split('-').map(Number);
  // After a restart, the number may belong to any program.
  return pid !== process.pid && startedAt >= Date.now() - uptime() * 1000 && isRunning(pid);
}
