import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { graphText, result } from '../support/graphs';
import { quad, writeModel } from '../support/models';
import { Studio } from '../support/studio';
import { projectText, useFolder } from '../support/workspace';

const folder = useFolder();
const withIntensity = (intensity: number) =>
  projectText({ models: [{ id: 'a', file: 'model.glb' }], sun: { intensity } });
const intensityIn = async (studio: Studio) => (await studio.project).sun.intensity;
const setIntensity = (studio: Studio, value: number) =>
  studio.run(({ document }, to) => document.edit(({ sun }) => (sun.intensity = to)), value);
const autosaves = () =>
  existsSync(folder.path('home/recovery'))
    ? readdirSync(folder.path('home/recovery')).filter((name) => name.endsWith('.json'))
    : [];

async function launch(answer?: string, file = 'work/scene.celadon') {
  const studio = await Studio.launch(folder.path(file), [900, 560], { home: folder.path('home'), answer });
  onTestFinished(() => studio.close());
  return studio;
}

async function launchOnNewProject() {
  folder.write('work/scene.celadon', withIntensity(1));
  await writeModel(folder.path('work/model.glb'), [{ geometry: quad() }]);
  return launch();
}

it('recovers unsaved work after a kill, past a damaged autosave, and only until it is saved', async () => {
  const killed = await launchOnNewProject();
  await setIntensity(killed, 2);
  await setIntensity(killed, 3);
  await expect
    .poll(() => autosaves().map((name) => readFileSync(folder.path(`home/recovery/${name}`), 'utf8')))
    .toEqual([expect.stringContaining('"intensity": 3')]);
  await killed.kill();

  folder.write('home/recovery/1-1.json', '{ "project": ');
  const studio = await launch('Recover', 'work/model.glb');
  await expect.poll(() => studio.status).toBe('Recovered your unsaved work');
  expect([await intensityIn(studio), await studio.problems]).toEqual([3, []]);
  expect(readFileSync(folder.path('work/scene.celadon'), 'utf8')).toBe(withIntensity(1));
  await studio.menu('File/Save');
  await expect.poll(autosaves).toEqual(['1-1.json']);
  expect(JSON.parse(readFileSync(folder.path('work/scene.celadon'), 'utf8')).sun.intensity).toBe(3);
});

it("recovers an untitled project's snapshots, and puts them beside it when it is saved", async () => {
  const killed = await launchOnNewProject();
  await killed.run(async ({ files, snapshots }) => (await files.startNew(), snapshots.take()));
  await expect.poll(autosaves).toHaveLength(1);
  await killed.kill();

  const studio = await launch('Recover');
  await studio.menu('Compare/Snapshots/Snapshot 1');
  await studio.answerDialogs(folder.path('work/new.celadon'));
  await studio.run(({ files }) => files.save());
  expect(readdirSync(folder.path('work/new.snapshots'))).toHaveLength(2);
  await expect.poll(() => readdirSync(folder.path('home/recovery'))).toEqual([]);
});

it('asks before recovered work replaces a newer save, and can undo the recovery', async () => {
  const onDisk = () => JSON.parse(readFileSync(folder.path('work/scene.celadon'), 'utf8')).sun.intensity;
  const killed = await launchOnNewProject();
  await setIntensity(killed, 2);
  await expect.poll(autosaves).toHaveLength(1);
  await killed.kill();

  const later = await launch('Later');
  await setIntensity(later, 3);
  await later.run(({ files }) => files.save());
  await expect.poll(autosaves).toHaveLength(1);
  await later.kill();

  const studio = await launch('Recover');
  await expect.poll(() => intensityIn(studio)).toBe(2);
  await studio.answerPrompt('Cancel');
  expect([await studio.run(({ files }) => files.save()), onDisk()]).toEqual([false, 3]);
  expect(await studio.takePrompts()).toEqual([expect.stringContaining('has changed on disk')]);
  await studio.menu('Edit/Undo');
  await expect.poll(() => intensityIn(studio)).toBe(3);
  expect(await studio.run(({ document }) => document.isUnsaved)).toBe(false);
});

it('recovers edits to a graph that could not be written', async () => {
  const graph = folder.write('work/look.graph.json', graphText([result(1)]));
  const killed = await launchOnNewProject();
  await killed.answerDialogs(graph);
  await killed.run(({ graphLibrary }) => graphLibrary.browse());
  renameSync(graph, folder.path('work/away.graph.json'));
  await killed.answerPrompt('Cancel');
  await killed.run(({ graphFile }) => graphFile.edit((draft) => (draft.description = 'Not written')));
  await expect.poll(autosaves).toHaveLength(1);
  await killed.kill();

  renameSync(folder.path('work/away.graph.json'), graph);
  await launch('Recover');
  await expect.poll(() => readFileSync(graph, 'utf8')).toContain('Not written');
});

it('restarts a crashed window with its unsaved work', async () => {
  const studio = await launchOnNewProject();
  await setIntensity(studio, 3);
  await expect.poll(autosaves).toHaveLength(1);
  await studio.inMain(({ BrowserWindow, dialog }) => {
    dialog.showMessageBox = (async (_: unknown, { buttons }: any) => {
      await new Promise((later) => setTimeout(later, 100));
      return { response: buttons.findIndex((label: string) => ['Restart It', 'Recover'].includes(label)) };
    }) as any;
    BrowserWindow.getAllWindows()[0].webContents.forcefullyCrashRenderer();
  });

  // Playwright gives up on a crashed page, so the rest goes through the main process.
  const title = () => studio.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle());
  const status = () =>
    studio.inMain(({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      if (webContents.isCrashed() || webContents.isLoading()) return '';
      const text = webContents.executeJavaScript('document.querySelector("[role=status]")?.textContent');
      return Promise.race([text, new Promise((giveUp) => setTimeout(giveUp, 1000))]);
    });
  await expect.poll(status).toBe('Recovered your unsaved work');
  await expect.poll(title).toContain('•');
  await studio.menu('File/Save');
  await expect.poll(() => JSON.parse(readFileSync(folder.path('work/scene.celadon'), 'utf8')).sun.intensity).toBe(3);
});

it('leaves nothing to recover after work is dropped on purpose', async () => {
  const studio = await launchOnNewProject();
  await setIntensity(studio, 2);
  await expect.poll(autosaves).toHaveLength(1);
  await studio.answerPrompt("Don't Save");
  const closed = studio.app.waitForEvent('close');
  await studio.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await closed;
  expect(autosaves()).toEqual([]);
});

it('finishes an export before the window closes', async () => {
  const studio = await launchOnNewProject();
  const game = folder.path('game');
  folder.write('game/notes.txt', '');
  await studio.answerDialogs(game);
  const names = await studio.run(async ({ exports }) => {
    await exports.prepareScene('godot');
    return exports.outgoing!.ready!.files.map(({ name }) => name);
  });
  await studio.inMain(({ BrowserWindow }, path) => {
    const watcher = process.getBuiltinModule('fs').watch(path, () => {
      watcher.close();
      BrowserWindow.getAllWindows()[0].close();
    });
  }, game);
  const closed = studio.app.waitForEvent('close');
  expect(await studio.run(({ exports, notices }) => (void exports.write(), notices.activity))).toBe('Exporting…');
  await closed;
  expect(names).toContain('scene.tscn');
  expect(names.filter((name) => !existsSync(`${game}/${name}`))).toEqual([]);
});

it('reloads a project that changed on disk, asks when there are edits, and survives a broken one', async () => {
  const studio = await launchOnNewProject();
  folder.write('work/scene.celadon', withIntensity(2));
  await expect.poll(() => intensityIn(studio)).toBe(2);

  await setIntensity(studio, 3);
  await studio.answerPrompt('Keep Mine');
  folder.write('work/scene.celadon', withIntensity(0.5));
  await expect.poll(() => studio.status).toMatch(/^Kept your edits/);
  expect(await intensityIn(studio)).toBe(3);

  folder.write('work/scene.celadon', '<<<<<<< HEAD');
  await expect.poll(() => studio.problems).toEqual([expect.stringMatching(/^scene.celadon.*not valid JSON/)]);
  await studio.answerPrompt('Reload');
  folder.write('work/scene.celadon', withIntensity(0.25));
  await expect.poll(() => intensityIn(studio)).toBe(0.25);
  await studio.menu('Edit/Undo');
  await expect.poll(() => intensityIn(studio)).toBe(3);
  expect(await studio.problems).toEqual([]);
});

it('opens a project whose folder has moved', async () => {
  const studio = await launchOnNewProject();
  await studio.menu('File/Save');
  await expect.poll(() => studio.status).toBe('Saved scene.celadon');
  renameSync(folder.path('work'), folder.path('Wörk moved'));
  expect([await studio.open(folder.path('Wörk moved/scene.celadon')), await studio.problems]).toEqual([true, []]);
});
