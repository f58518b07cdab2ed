import { app } from 'electron';
import type { FileAccess } from '../files/access';
import { assetHandlers } from '../shell/asset-handlers';
import { Page, type Handlers } from '../shell/page';
import type { HeadlessCommand } from './arguments';
import { checkHandlers } from './check-job';
import { cleanHandlers } from './clean-ao';
import { exportJobHandlers } from './export-job';
import { renderHandlers } from './render-job';

/** Runs a command on the studio's own engine in a hidden window, and gives the exit code. */
export async function runHeadless(command: HeadlessCommand): Promise<number> {
  await app.whenReady();
  app.dock?.hide();
  const page = new Page({ show: false, width: 16, height: 16, webPreferences: { offscreen: true } }, 'headless');
  return new Promise((finish, fail) => {
    page.window.webContents.on('render-process-gone', (_, { reason }) =>
      fail(new Error(`the renderer stopped: ${reason}`)),
    );
    const handlers = {
      ...assetHandlers(page),
      'job:watched': () => undefined,
      ...jobHandlers(command, page.access, finish),
    };
    page.load('headless.html', handlers).catch(fail);
  });
}

function jobHandlers(command: HeadlessCommand, access: FileAccess, finish: (exitCode: number) => void): Handlers {
  if (command.name === 'render') return renderHandlers(command, access, finish);
  if (command.name === 'export') return exportJobHandlers(command, access, finish);
  return command.name === 'check' ? checkHandlers(command, access, finish) : cleanHandlers(command, access, finish);
}
