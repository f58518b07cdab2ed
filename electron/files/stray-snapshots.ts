// A project file gets renamed without its snapshots' folder.
import { readdirSync } from 'node:fs';
import type { Project } from '#shared/document/project';
import { fileTypeOf } from '#shared/file-types';
import { dirname, extname, resolve } from '#shared/paths';
import { exists } from './disk';
import { identityOf } from './identity';
import { readScene } from './projects';
import { SnapshotFolder } from './snapshot-folder';

/**
 * The snapshots that a project had under an earlier name: those beside it that have lost their project and show one of
 * its models. Nothing where several folders fit it, or several projects fit the folder.
 */
export function findStraySnapshots(projectFile: string): SnapshotFolder | undefined {
  const folderOf = (file: string): string => SnapshotFolder.beside(file).path;
  if (exists(folderOf(projectFile))) return undefined;

  const home = dirname(projectFile);
  const neighbours = orNone(() => readdirSync(home).map((name) => resolve(home, name)));
  const projects = neighbours.filter((path) => fileTypeOf(path) === 'project');
  const owned = projects.map(folderOf).filter(exists).map(identityOf);
  const strays = neighbours
    .filter((path) => extname(path) === '.snapshots' && !owned.includes(identityOf(path)))
    .map((path) => new SnapshotFolder(path))
    .filter((folder) => shows(folder, projectFile));
  if (strays.length !== 1) return undefined;
  const claimants = projects.filter((file) => !exists(folderOf(file)) && shows(strays[0], file));
  return claimants.length === 1 ? strays[0] : undefined;
}

function shows(folder: SnapshotFolder, projectFile: string): boolean {
  const models = orNone(() => modelsOf(readScene(projectFile).project));
  return folder.list().snapshots.some(({ project }) => modelsOf(project).some((model) => models.includes(model)));
}

function modelsOf({ models }: Project): string[] {
  return models.map(({ file, shape }) => file ?? shape!);
}

/** What cannot be read claims nothing. */
function orNone(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}
