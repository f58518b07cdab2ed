import { constants, existsSync } from 'node:fs';
import { copyFile, mkdir } from 'node:fs/promises';
import { basename, dirname, extname, resolve } from 'pathe';
import { createProject, type Project } from '#shared/document/project';
import { parseProject, serializeProject } from '#shared/document/project-file';
import { mapPaths, referencedPaths } from '#shared/document/project-paths';
import { NewerVersionError } from '#shared/document/versioned-file';
import { EXTENSIONS, fileTypeOf } from '#shared/file-types';
import { FileError } from '#shared/problem';
import { DEMO_FOLDER, isInside } from '../locations';
import type { FileAccess } from './access';
import { writeAtomically } from './atomic-write';
import { readText, toFileError } from './disk';

/** Reads a project, or makes one around a bare model, and grants the files it refers to. */
export function readScene(path: string, access: FileAccess): Project {
  const type = fileTypeOf(path);
  if (type !== 'project' && type !== 'model') {
    const known = [...EXTENSIONS.project, ...EXTENSIONS.model].map((extension) => `.${extension}`).join(', ');
    throw new FileError(path, `not a project or a model. Celadon opens ${known}`);
  }
  const project =
    type === 'project' ? parseProject(readText(path), path) : createProject({ models: [{ id: 'model', file: path }] });
  for (const file of [path, ...referencedPaths(project)]) access.grant(file);
  return project;
}

/** Returns the project as saved: files of the demo are copied beside it, so that it owns and can edit them. */
export async function writeProject(project: Project, path: string, access: FileAccess): Promise<Project> {
  refuseNewerVersion(path);
  const saved = await withDemoFilesCopied(project, path, access);
  await writeAtomically(path, serializeProject(saved, path));
  return saved;
}

function refuseNewerVersion(path: string): void {
  try {
    parseProject(readText(path), path);
  } catch (error) {
    if (error instanceof NewerVersionError)
      throw new FileError(path, 'a newer Celadon saved this file. Use another name');
  }
}

async function withDemoFilesCopied(project: Project, path: string, access: FileAccess): Promise<Project> {
  const demoFiles = referencedPaths(project).filter((file) => isInside(DEMO_FOLDER, file));
  if (demoFiles.length === 0) return project;

  const stem = resolve(dirname(path), `${basename(path, extname(path))} files`);
  let folder = stem;
  for (let number = 2; existsSync(folder); number++) folder = `${stem} ${number}`;
  const copyOf = (file: string): string => resolve(folder, basename(file));
  try {
    await mkdir(folder, { recursive: true });
    for (const file of demoFiles) await copyFile(file, access.grant(copyOf(file)), constants.COPYFILE_EXCL);
  } catch (error) {
    throw toFileError(error, folder);
  }
  return mapPaths(project, (file) => (demoFiles.includes(file) ? copyOf(file) : file));
}
