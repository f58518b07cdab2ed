// npm's `prepare` step, for `npm pack` and an install from git. It needs no Electron binary.
import { runScript } from './setup/commands.mjs';
import { prepareToPack } from './setup/prepare.mjs';

runScript(async () => {
  await prepareToPack();
  return 0;
});
