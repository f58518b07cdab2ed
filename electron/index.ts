import { app } from 'electron';
import { messageOf } from '#shared/problem';
import { parseCommand } from './cli/arguments';
import { runHeadless } from './cli/headless';
import { exitWithLauncher, printError } from './cli/output';
import { registerAppScheme } from './shell/protocol';
import { runStudio } from './studio/studio';

registerAppScheme();
// Lets WebGL fall back to software where there is no usable GPU. Only our own pages ever run.
app.commandLine.appendSwitch('enable-unsafe-swiftshader');
exitWithLauncher();

async function main(): Promise<void> {
  // Chromium's own switches come before `--`.
  const separator = process.argv.indexOf('--');
  const command = parseCommand(separator < 0 ? [] : process.argv.slice(separator + 1));
  if (command.name === 'exit') app.exit(command.code);
  else if (command.name === 'studio') await runStudio(command.input);
  else app.exit(await runHeadless(command));
}

main().catch((error: unknown) => {
  printError(`celadon: ${messageOf(error)}`);
  app.exit(1);
});
