import { mapUserPaths } from '#shared/document/project-paths';
import type { Request } from '#shared/ipc';
import { FileError } from '#shared/problem';
import type { FileAccess } from '../files/access';
import { writeAtomically } from '../files/atomic-write';
import { runImageTask } from '../images/image-service';
import type { Handlers } from '../shell/page';

/** Writing what the page has packed or planned. `chooseOutput` gives nothing when the user cancels. */
export function exportHandlers(
  access: FileAccess,
  chooseOutput: (format: 'bundle' | 'glb') => Promise<string | undefined>,
): Handlers {
  async function makeGlb(plan: Extract<Request<'export:write'>, { glb: unknown }>['glb']): Promise<Uint8Array> {
    for (const { file, materials } of plan) {
      access.require(file);
      for (const material of materials) mapUserPaths(material, (image) => access.require(image));
    }
    return runImageTask('writeGlb', plan);
  }

  return {
    'picture:encode': (picture) => runImageTask('encodePng', picture),
    'image:toPng': (image) => runImageTask('toPng', image),
    async 'export:write'(contents) {
      const path = await chooseOutput('glb' in contents ? 'glb' : 'bundle');
      if (!path) return undefined;
      if ('glb' in contents && access.wasGranted(path))
        throw new FileError(path, 'the project uses this file. Choose another name');
      await writeAtomically(path, 'glb' in contents ? await makeGlb(contents.glb) : contents.bundle);
      return path;
    },
  };
}
