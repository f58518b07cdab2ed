import { app } from 'electron';
import { Option, type Command as Program } from 'commander';
import { resolve } from 'pathe';
import { BUNDLE_SUFFIX } from '#shared/bundle/format';
import { hasErrors, toProblem } from '#shared/problem';
import { exportHandlers } from '../bundles/export-handlers';
import type { FileAccess } from '../files/access';
import { findPreset, readPreset } from '../files/presets';
import { readScene } from '../files/projects';
import { runImageTask } from '../images/image-service';
import { DEMO_PROJECT } from '../locations';
import type { Handlers } from '../shell/page';
import { repeatable } from './option-values';
import { displayPath, print, printError, printProblems } from './output';

export interface ExportCommand {
  name: 'export';
  input: string;
  output: string;
  format: 'bundle' | 'glb';
  presets: string[];
}

export interface ImportCommand {
  name: 'import';
  path: string;
  folder: string;
}

export function addBundleCommands(program: Program, choose: (command: ExportCommand | ImportCommand) => void): void {
  const exporting = program
    .command('export')
    .description("pack a project's look as a bundle, or write its models with MToon materials")
    .argument('[project]', 'a project or model (default: the demo)')
    .requiredOption('-o, --output <file>', `*${BUNDLE_SUFFIX} or *.glb`)
    .addOption(new Option('--format <format>', "(default: from the output's name)").choices(['bundle', 'glb']))
    .option('--preset <name|file>', "pack this preset instead of the project's look (repeatable)", repeatable(String));
  exporting.action(
    (
      input: string | undefined,
      { output, format = /\.glb$/i.test(output) ? 'glb' : 'bundle', preset: presets = [] },
    ) => {
      const ending = format === 'glb' ? '.glb' : '.zip';
      if (!output.toLowerCase().endsWith(ending))
        exporting.error(`error: the output must end in ${format === 'glb' ? ending : BUNDLE_SUFFIX}`);
      if (format === 'glb' && presets.length > 0) exporting.error('error: --preset is for bundles');
      choose({
        name: 'export',
        input: input ? resolve(input) : DEMO_PROJECT,
        output: resolve(output),
        format,
        presets,
      });
    },
  );

  program
    .command('import')
    .description('unpack a bundle; its presets land in <folder>/presets/')
    .argument('<bundle>')
    .requiredOption('-o, --output <folder>', 'files that are already there are never replaced')
    .action((path: string, { output }) => choose({ name: 'import', path: resolve(path), folder: resolve(output) }));
}

export function exportJobHandlers(
  { input, output, format, presets: wanted }: ExportCommand,
  access: FileAccess,
  finish: (exitCode: number) => void,
): Handlers {
  // A preset's name is first looked for beside the project, or without one in the current folder.
  const presetFiles = wanted.map((name) => findPreset(name, input === DEMO_PROJECT ? resolve('any') : input));
  return {
    ...exportHandlers(access, async () => output),
    'job:take'() {
      const presets = presetFiles.map((path) => readPreset(path, 'project', access).entry);
      return { export: { input, format, presets, project: readScene(input, access) } };
    },
    'job:say': printError,
    'job:report'({ problems }) {
      printProblems(problems);
      if (!hasErrors(problems)) print(displayPath(output));
      finish(Number(hasErrors(problems)));
    },
  };
}

export async function runImport(command: ImportCommand): Promise<number> {
  await app.whenReady();
  try {
    for (const path of await runImageTask('unpackBundle', command)) print(displayPath(path));
    return 0;
  } catch (error) {
    printProblems([toProblem(error, command.path)]);
    return 1;
  }
}
