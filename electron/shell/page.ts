import { BrowserWindow, session, type BrowserWindowConstructorOptions, type IpcMainInvokeEvent } from 'electron';
import { z } from 'zod';
import { APP_ORIGIN, REQUESTS, type Channel, type Events, type Outcome, type Reply, type Request } from '#shared/ipc';
import { DROP_CHANNEL, EVENT_CHANNEL, REQUEST_CHANNEL } from '#shared/ipc-channels';
import { resolve } from '#shared/paths';
import { toProblem } from '#shared/problem';
import { FileAccess } from '../files/access';
import { FileWatcher } from '../files/watcher';
import { BUILD_FOLDER } from '../locations';
import { PAGE_ORIGIN, serveApp } from './protocol';

export type Handlers = { [Name in Channel]?: (payload: Request<Name>) => Reply<Name> | Promise<Reply<Name>> };

const LOCAL_PREFIXES = [
  `${APP_ORIGIN}/`,
  `${PAGE_ORIGIN}/`,
  `${PAGE_ORIGIN.replace(/^http/, 'ws')}/`,
  'blob:',
  'data:',
  'devtools:',
];

/** A sandboxed window that can reach nothing but the app, its granted files and the IPC contract. */
export class Page {
  readonly access = new FileAccess();
  readonly window: BrowserWindow;

  constructor(options: BrowserWindowConstructorOptions, partition: string) {
    const pageSession = session.fromPartition(partition);
    pageSession.setSpellCheckerLanguages([]);
    pageSession.setSpellCheckerEnabled(false);
    pageSession.setPermissionRequestHandler((_, permission, allow) =>
      allow(permission === 'clipboard-sanitized-write'),
    );
    pageSession.webRequest.onBeforeRequest(({ url }, respond) => {
      respond({ cancel: !LOCAL_PREFIXES.some((prefix) => url.startsWith(prefix)) });
    });
    serveApp(pageSession, this.access);

    this.window = new BrowserWindow({
      ...options,
      webPreferences: {
        ...options.webPreferences,
        session: pageSession,
        preload: resolve(BUILD_FOLDER, 'preload/index.cjs'),
        sandbox: true,
        contextIsolation: true,
        spellcheck: false,
        // The artist saves in another program, so this window must keep up while it is behind.
        backgroundThrottling: false,
      },
    });
    this.window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    this.window.webContents.on('will-navigate', (event) => {
      if (event.url !== this.window.webContents.getURL()) event.preventDefault();
    });
  }

  async load(html: string, handlers: Handlers): Promise<void> {
    const { ipc } = this.window.webContents;
    ipc.handle(REQUEST_CHANNEL, async (event, channel: Channel, payload: unknown): Promise<Outcome<unknown>> => {
      try {
        this.checkSender(event);
        if (!Object.hasOwn(handlers, channel)) throw new Error(`unknown request "${channel}"`);
        const parsed = REQUESTS[channel].safeParse(payload);
        if (!parsed.success) throw new Error(`invalid "${channel}" request: ${z.prettifyError(parsed.error)}`);
        return { value: await handlers[channel]!(parsed.data as never) };
      } catch (error) {
        return { problem: toProblem(error, '') };
      }
    });
    ipc.handle(DROP_CHANNEL, (event, path: unknown) => {
      this.checkSender(event);
      return typeof path === 'string' && path ? this.access.choose(path) : undefined;
    });
    await this.window.loadURL(`${PAGE_ORIGIN}/${html}`);
  }

  send<Name extends keyof Events>(event: Name, payload: Events[Name]): void {
    if (!this.window.isDestroyed()) this.window.webContents.send(EVENT_CHANNEL, event, payload);
  }

  /** It ends with the window. */
  watcher(onChange: (path: string) => void): FileWatcher {
    const watcher = new FileWatcher(onChange);
    this.window.on('closed', () => watcher.watchOnly([]));
    return watcher;
  }

  private checkSender({ senderFrame }: IpcMainInvokeEvent): void {
    if (senderFrame?.parent !== null || !senderFrame.url.startsWith(`${PAGE_ORIGIN}/`))
      throw new Error('unknown sender');
  }
}
