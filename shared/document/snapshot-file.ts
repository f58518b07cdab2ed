import { z } from 'zod';
import { projectSchema } from './project';
import { parseProject, serializeProject } from './project-file';
import { parseVersioned, serializeVersioned } from './versioned-file';

/** What is known of a picture of the viewport. Its project has the camera and the time that it was taken at. */
export const snapshotSchema = z.object({
  /** The stem of its two files. Celadon's own sort by age. */
  id: z.string().regex(/^[\w-]+$/),
  name: z.string(),
  project: projectSchema,
});

export type Snapshot = z.infer<typeof snapshotSchema>;

/** The project is held as a whole file, with a version of its own. */
export const SNAPSHOT_FILE = {
  noun: 'snapshot',
  format: 'celadon-snapshot',
  version: 1,
  schema: z.strictObject({ name: z.string(), project: z.looseObject({}) }),
};

export function snapshotId(takenAt: Date): string {
  return takenAt.toISOString().replace(/[:.]/g, '-');
}

export function parseSnapshot(text: string, path: string): Omit<Snapshot, 'id'> {
  const { name, project } = parseVersioned(text, path, SNAPSHOT_FILE);
  return { name, project: parseProject(JSON.stringify(project), path) };
}

export function serializeSnapshot({ name, project }: Snapshot, path: string): string {
  return serializeVersioned({ name, project: JSON.parse(serializeProject(project, path)) }, SNAPSHOT_FILE);
}
