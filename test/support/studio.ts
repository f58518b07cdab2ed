import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, type ElectronApplication, type Page } from 'playwright-core';
import { ROOT } from '../../scripts/setup/commands.mjs';
import { chromiumSwitches } from '../../scripts/setup/launch.mjs';
import { Pixels } from './pixels';
import type { Stores } from './stores';

export interface LaunchOptions {
  home?: string;
  answer?: string;
  /** Lets an idle window compile for the other role, which would blur a test's counts of programs and draws. */
  rehearses?: boolean;
}

/** The real app in a real window. Only the native dialogs, which nothing can click, are answered for it. */
export class Studio {
  readonly pageErrors: string[] = [];
  private calls = 0;

  private constructor(
    readonly app: ElectronApplication,
    readonly page: Page,
    private readonly home: string,
  ) {
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => this.pageErrors.push(error.stack ?? error.message));
    page.on('console', (message) => {
      if (/^\w*Error\b|GL_INVALID|WebGL: |Content Security/.test(message.text())) this.pageErrors.push(message.text());
    });
  }

  static async launch(file?: string, size = [1280, 800], options: LaunchOptions = {}) {
    if (!process.env.CELADON_ELECTRON) throw new Error('Run tests with `npm test`, which provides Electron.');
    const home = options.home ?? mkdtempSync(join(tmpdir(), 'celadon-home-'));
    const app = await _electron.launch({
      executablePath: process.env.CELADON_ELECTRON,
      env: { ...process.env, PROMPT_ANSWER: options.answer ?? '' },
      args: [
        ...(options.answer ? ['-r', join(import.meta.dirname, 'answer-prompts.cjs')] : []),
        ...chromiumSwitches(true),
        `--user-data-dir=${home}`,
        ROOT,
        '--',
        ...(file ? [file] : []),
      ],
      colorScheme: null,
    });
    const studio = new Studio(app, await app.firstWindow(), home);
    await studio.inMain(({ BrowserWindow }, [width, height]) => {
      const [window] = BrowserWindow.getAllWindows();
      window.setContentSize(width, height);
      // The display's own pointer enters and leaves as other tests' windows come and go, which would end a hover or a drag.
      window.setIgnoreMouseEvents(true);
    }, size);
    await studio.page.waitForFunction(() => (document.querySelector('#app') as any)?.__vue_app__);
    await studio.page.evaluate(installProbes);
    if (!options.rehearses) await studio.run(({ rehearsal }) => rehearsal.$dispose());
    await studio.page.waitForFunction(() => window.stores.files.demoPath && !window.stores.notices.activity, null, {
      timeout: 90_000,
    });
    await studio.settle();
    return studio;
  }

  /** Runs in the page, with its Pinia stores by name. */
  run<Result, Argument = undefined>(
    action: (stores: Stores, argument: Argument) => Result,
    argument?: Argument,
  ): Promise<Awaited<Result>> {
    return this.page.evaluate(`(${action})(window.stores, ${JSON.stringify(argument)})`) as Promise<Awaited<Result>>;
  }

  /** Runs in the main process, once and between its tasks. The inspector sometimes loses a reply, so it asks again. */
  async inMain<Result, Argument = undefined>(
    action: (electron: typeof Electron.CrossProcessExports, argument: Argument) => Result,
    argument?: Argument,
  ): Promise<Awaited<Result>> {
    const call = [`call ${this.calls++}`, `${action}`, argument] as const;
    for (;;) {
      try {
        return await this.app.evaluate((electron, [name, source, value]) => {
          // The inspector can interrupt Node inside its timers' code, and a timer set then makes that loop for ever.
          // So a file's status is what leads to the next task.
          const { stat } = process.getBuiltinModule('node:fs/promises');
          return ((globalThis as any)[name] ??= stat(process.execPath).then(() => (0, eval)(source)(electron, value)));
        }, call);
      } catch (error) {
        if (!String(error).includes('garbage collected')) throw error;
      }
    }
  }

  /** Waits until everything has loaded, compiled and been drawn. */
  async settle() {
    await this.run(({ engine }) => engine.engine.settled());
    await this.frames(2);
    await this.run(async ({ viewport, views }) => {
      while (viewport.isDraft && !views.filmed) await new Promise(requestAnimationFrame);
    });
  }

  /** Opens a file as the system's "Open with" does, by default discarding unsaved edits. */
  async open(path: string, answers = ["Don't Save"]) {
    await this.answerPrompt(...answers);
    const opened = this.run(
      ({ files }) =>
        new Promise<boolean>((done) => {
          const stop = files.$onAction(({ name, after }) => name === 'open' && (stop(), after(done)));
        }),
    );
    await this.run(() => undefined);
    await this.inMain(({ app }, file) => app.emit('open-file', { preventDefault() {} }, file), path);
    const succeeded = await opened;
    await this.settle();
    return succeeded;
  }

  /** Clicks a native menu entry, such as `File/Save`. */
  async menu(id: string) {
    const isClicked = await this.inMain(async ({ Menu }, wanted) => {
      // The page sends a new menu whenever a command's state changes.
      const [real, deadline] = [Menu.setApplicationMenu, AbortSignal.timeout(20_000)];
      let entry;
      while (!(entry = Menu.getApplicationMenu()?.getMenuItemById(wanted))?.enabled && !deadline.aborted) {
        await new Promise<void>((wake) => {
          deadline.onabort = () => wake();
          Menu.setApplicationMenu = (menu) => (real(menu), wake());
        });
      }
      Menu.setApplicationMenu = real;
      if (!deadline.aborted) entry!.click();
      return !deadline.aborted;
    }, id);
    if (!isClicked) throw new Error(`no enabled menu entry "${id}"`);
  }

  /** Drops files at a point of the window, as from a file manager. */
  async drop(files: string[], x: number, y: number) {
    const session = await this.page.context().newCDPSession(this.page);
    // A drop zone that the drag brings up needs a frame, and a move of its own.
    for (const type of ['dragEnter', 'dragOver', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', { type, x, y, data: { items: [], files, dragOperationsMask: 1 } });
      await this.frames(1);
    }
  }

  /** Runs `action`, and waits until the engine has dealt with a save of the file. */
  async untilReloaded(path: string, action: () => unknown) {
    await this.run(({ engine: { engine } }, file) => {
      const real = engine.fileChanged;
      window.reloaded = new Promise((done) => {
        engine.fileChanged = (changed) => {
          const reloading = real.call(engine, changed);
          if (changed === file) void reloading.then(() => done((engine.fileChanged = real)));
          return reloading;
        };
      });
    }, path);
    action();
    await this.run(async () => void (await window.reloaded));
  }

  /** Lets the window show this many frames. */
  async frames(count: number) {
    await this.run(async (_, frames) => {
      for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** The next file dialogs choose this path. */
  async answerDialogs(path: string) {
    await this.inMain(({ dialog }, filePath) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [filePath] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, path);
  }

  /** Each prompt gets the first of these that it offers, or else its last button. */
  async answerPrompt(...answers: string[]) {
    await this.inMain(({ dialog }, labels) => {
      const asked: string[] = ((globalThis as any).asked ??= []);
      dialog.showMessageBox = (async (_: unknown, { message, detail, buttons }: any) => {
        asked.push(`${message} ${detail}`);
        return { response: buttons.indexOf(labels.find((label) => buttons.includes(label)) ?? buttons.at(-1)) };
      }) as any;
    }, answers);
  }

  /** The questions answered by `answerPrompt` since the last call. */
  takePrompts(): Promise<string[]> {
    return this.inMain(() => (globalThis as any).asked?.splice(0) ?? []);
  }

  /** Draws the scene off screen with the viewport's camera. */
  async capture(width = 256, height = width, { transparent = false, pixelRatio = 1 } = {}) {
    const base64 = await this.run(
      async ({ engine, viewport }, { transparent, ...frame }) => {
        const { rgba } = await engine.engine.capture({ ...viewport.frame, ...frame }, transparent);
        return rgba.toBase64();
      },
      { width, height, transparent, pixelRatio },
    );
    return new Pixels(width, height, Buffer.from(base64, 'base64'));
  }

  /** What the window really shows in the viewport, overlays included. */
  async screen() {
    return Pixels.fromPng(await this.viewport.screenshot());
  }

  get viewport() {
    return this.page.getByRole('img', { name: 'Viewport' });
  }

  get status() {
    return this.page.getByRole('status', { includeHidden: true }).textContent();
  }

  get project() {
    return this.run(({ document }) => document.project);
  }

  /** All that the Problems panel lists, as `name:line: message`. */
  get problems(): Promise<string[]> {
    return this.run(({ attachments, engine, notices }) =>
      [...notices.failures, ...engine.status.problems, ...attachments.findings].map(
        ({ file, line, message }) => `${file.split('/').pop()}${line ? `:${line}` : ''}: ${message}`,
      ),
    );
  }

  /** Calls that reached WebGL itself. */
  get glCalls() {
    return this.page.evaluate(() => ({ ...window.glCalls }));
  }

  /** Ends the main process at once, as a task manager does. */
  async kill() {
    const exited = once(this.app.process(), 'exit');
    this.app.process().kill('SIGKILL');
    await exited;
  }

  async close() {
    await this.inMain(({ app }) => app.exit()).catch(() => undefined);
    await this.app.close().catch(() => undefined);
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}

declare global {
  interface Window {
    stores: Stores;
    reloaded: Promise<unknown>;
    glCalls: { links: number; draws: number; shadowClears: number };
  }
}

/** Counts WebGL calls and passes them on unchanged. */
function installProbes() {
  const pinia = (document.querySelector('#app') as any).__vue_app__.config.globalProperties.$pinia;
  window.stores = Object.fromEntries(pinia._s) as Stores;
  window.glCalls = { links: 0, draws: 0, shadowClears: 0 };
  const gl = WebGL2RenderingContext.prototype as any;
  for (const method of ['linkProgram', 'drawArrays', 'drawElements', 'clear']) {
    const real = gl[method];
    gl[method] = function (...args: unknown[]) {
      if (method === 'linkProgram') window.glCalls.links++;
      else if (method !== 'clear') window.glCalls.draws++;
      // Only the shadow map is cleared without its colour.
      else if (args[0] === gl.DEPTH_BUFFER_BIT) window.glCalls.shadowClears++;
      return real.apply(this, args);
    };
  }
}
