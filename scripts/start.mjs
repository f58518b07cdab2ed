// `npm start`: sets the checkout up, then runs Celadon with the given arguments.
import { runScript } from './setup/commands.mjs';
import { runCeladon } from './setup/launch.mjs';
import { prepare } from './setup/prepare.mjs';

// npm runs scripts in the package's folder, but paths are relative to where the user typed.
const isUnderNpm = process.env.npm_lifecycle_event === 'start';
const parent = process.ppid;

runScript(async () => {
  const electron = await prepare();
  // Stopping npm ends only the shell between it and this script.
  if (isUnderNpm) setInterval(() => process.ppid === parent || process.emit('SIGTERM', 'SIGTERM'), 500).unref();
  return runCeladon(electron, isUnderNpm ? process.env.INIT_CWD : undefined);
});
