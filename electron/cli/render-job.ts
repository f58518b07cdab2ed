import { BUILT_IN_TEXTURE, fileTypeOf, isBuiltInShader } from '#shared/file-types';
import type { Picture } from '#shared/ipc';
import { hasErrors, toProblem, type Problem } from '#shared/problem';
import { VALUE_VIEW, type RenderJob } from '#shared/render-job';
import { splitSlotText } from '#shared/shader/parameter-values';
import { readLook } from '../bundles/looks';
import type { FileAccess } from '../files/access';
import { writeOutput } from '../files/output';
import { findPreset, readPreset } from '../files/presets';
import { filesOf, readScene } from '../files/projects';
import { givenPath } from '../files/shares';
import { findStyle, readStyle } from '../files/styles';
import { runImageTask } from '../images/image-service';
import type { Handlers } from '../shell/page';
import { WRONG_USAGE, type RenderCommand } from './arguments';
import { displayPath, print, printProblems } from './output';
import { videoJobHandlers } from './video';

/** What a job is read from. The engine watches the rest. */
const DOCUMENTS: unknown[] = ['project', 'preset', 'look', 'style'];

/** The main process's side of `celadon render`. */
export function renderHandlers(
  { job, output, watch, preset, look, style }: RenderCommand,
  access: FileAccess,
  finish: (exitCode: number) => void,
): Handlers {
  const shaders = [job.shader, job.view, ...job.post].filter(
    (shader): shader is string => shader !== undefined && !isBuiltInShader(shader) && !shader.startsWith(VALUE_VIEW),
  );
  const images = job.settings
    .map(([, text]) => splitSlotText(text)[0].trim())
    .filter((text) => fileTypeOf(text) === 'image' && !text.startsWith(BUILT_IN_TEXTURE));
  const presetFile = preset && findPreset(preset, job.input);
  const styleFile = style === undefined ? undefined : findStyle(style, job.input);
  /** All that the job has been read from, or leads to. A bad save must not end the watch on the rest. */
  const files = new Set([job.input, ...shaders, ...images.map(givenPath), ...(presetFile ? [presetFile] : [])]);
  if (job.animation) files.add(job.animation);
  let warnings: Problem[] = [];
  // The encoder takes long to start, so it starts while the page loads. A failure shows with the real picture.
  if (!job.video) runImageTask('encodePng', { width: 1, height: 1, rgba: new Uint8Array(4) }).catch(() => undefined);

  function note(more: string[]): void {
    for (const file of more) files.add(file);
    access.hold('job', [...files]);
  }

  function read(): RenderJob {
    note(styleFile ? [styleFile.path] : []);
    const scene = readScene(job.input);
    const given = presetFile ? readPreset(presetFile) : undefined;
    const dressing = styleFile && readStyle(styleFile.path, styleFile.source, job.input);
    note([...filesOf(scene), ...(given?.files ?? []), ...(dressing?.files ?? [])]);
    warnings = [...(given?.problems ?? []), ...(dressing?.problems ?? [])];
    return {
      ...job,
      project: scene.project,
      look: look ? readLook(look, note) : undefined,
      preset: given?.entry.preset,
      style: dressing?.entry,
    };
  }

  async function write(picture: Picture): Promise<Problem[]> {
    try {
      await writeOutput(output, await runImageTask('encodePng', picture), access);
      print(displayPath(output));
      return [];
    } catch (error) {
      return [toProblem(error, output)];
    }
  }

  return {
    ...(job.video && videoJobHandlers(output, access)),
    'job:take': () => ({ render: read() }),
    async 'job:report'({ problems, picture, wrongUsage }) {
      const all = [...warnings, ...problems, ...(picture ? await write(picture) : [])];
      printProblems(all);
      if (!watch) finish(wrongUsage ? WRONG_USAGE : Number(hasErrors(all)));
    },
    'job:watched': () => (watch ? [...files].filter((file) => DOCUMENTS.includes(fileTypeOf(file))) : undefined),
  };
}
