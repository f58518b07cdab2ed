import { app, Menu, nativeTheme, screen } from 'electron';
import type { MenuEntry } from '#shared/ipc';
import { DEMO_PROJECT, ICON } from '../locations';
import { paintingHandlers } from '../painting/handlers';
import { assetHandlers } from '../shell/asset-handlers';
import { Page } from '../shell/page';
import { bundleHandlers } from './bundle-handlers';
import { Dialogs } from './dialogs';
import { documentHandlers } from './document-handlers';
import { fileHandlers } from './file-handlers';
import { graphHandlers } from './graph-handlers';
import { changeLayout, readLayout } from './layout';
import { showMenu } from './menu';
import { menuHandlers } from './menu-handlers';
import { OpenDocument } from './open-document';
import { presetHandlers } from './preset-handlers';
import { rememberFile } from './recent-files';
import { referenceHandlers } from './reference-handlers';
import { videoHandlers } from './video-handlers';
import { styleHandlers } from './style-handlers';

/** Opens the studio window on `input`, or on the demo. */
export async function runStudio(input = DEMO_PROJECT): Promise<void> {
  if (app.commandLine.getSwitchValue('ozone-platform') === 'headless') {
    throw new Error('the studio needs a display, and there is none. The other commands work without one');
  }
  // macOS can ask for a file before there is a page to hand it to.
  let open = (path: string): void => void (input = path);
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open(path);
  });
  Menu.setApplicationMenu(null);
  await app.whenReady();
  nativeTheme.themeSource = 'dark';

  const { workAreaSize } = screen.getPrimaryDisplay();
  const size = { width: Math.min(1600, workAreaSize.width), height: Math.min(960, workAreaSize.height) };
  const page = new Page(
    { ...size, minWidth: 900, minHeight: 560, backgroundColor: '#17191c', icon: ICON },
    'persist:studio',
  );
  const { window, access } = page;

  const dialogs = new Dialogs(window);
  const document = new OpenDocument(access, () => page.send('project:changed', undefined));
  window.webContents.on('render-process-gone', async (_, { reason }) => {
    if (reason === 'clean-exit') return;
    const detail = `The reason given was "${reason}". Unsaved work can be recovered.`;
    const answer = await dialogs.ask({
      message: 'The window has stopped working.',
      detail,
      buttons: ['Restart It', 'Quit'],
    });
    if (answer === 'Quit') window.destroy();
    else window.reload();
  });

  let mustAskPage = false;
  window.on('close', (event) => {
    if (!mustAskPage || window.webContents.isCrashed()) return;
    event.preventDefault();
    page.send('window:closing', undefined);
  });

  let menu: MenuEntry[] = [];
  const refreshMenu = (): void => showMenu(menu, { run: (command) => page.send('menu:command', command), open });

  await page.load('index.html', {
    ...assetHandlers(page),
    ...graphHandlers(page, dialogs),
    ...documentHandlers(page, document, dialogs, (path) => void rememberFile(path).then(refreshMenu)),
    ...fileHandlers(access, document, dialogs),
    ...bundleHandlers(access, document, dialogs),
    ...paintingHandlers(access, dialogs),
    ...presetHandlers(page, document),
    ...videoHandlers(page, document, dialogs),
    ...styleHandlers(page, document),
    ...referenceHandlers(page),
    ...menuHandlers(window, (path) => open(path)),
    'layout:read': readLayout,
    'layout:change': changeLayout,
    'window:ready'() {
      open = (path) => page.send('file:open', access.choose(path));
      return { open: document.path ?? access.choose(input), demo: DEMO_PROJECT };
    },
    'window:state'({ name, unsaved, isExporting }) {
      mustAskPage = unsaved || isExporting;
      window.setTitle(`${name}${unsaved ? ' •' : ''} — Celadon`);
      window.setDocumentEdited(unsaved);
    },
    'window:menu'(entries) {
      menu = entries;
      refreshMenu();
    },
  });
}
