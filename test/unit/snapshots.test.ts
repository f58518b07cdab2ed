import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createProject } from '#shared/document/project';
import { serializeProject } from '#shared/document/project-file';
import { parseSnapshot, serializeSnapshot, snapshotId, snapshotSchema } from '#shared/document/snapshot-file';
import { SnapshotFolder } from '../../electron/files/snapshot-folder';
import { findStraySnapshots } from '../../electron/files/stray-snapshots';
import { useFolder } from '../support/workspace';

const folder = useFolder();
const PNG = new Uint8Array([1, 2, 3]);
const snapshot = (id: string, name = id) => ({
  id,
  name,
  project: createProject({ models: [{ id: 'model', file: folder.path('work/model.glb') }] }),
});
const beside = (project: string) => SnapshotFolder.beside(folder.path(project));
const summary = (held: SnapshotFolder) =>
  held.list().snapshots.map(({ name, project }) => [name, project.models[0].file]);

it('reads the stored version', () => {
  const stored = resolve(import.meta.dirname, '../stored/version-2');
  expect(SnapshotFolder.beside(`${stored}/scene.celadon`).list()).toMatchObject({
    snapshots: [
      { name: 'Warm rim', project: { models: [{ file: `${stored}/model.glb` }], sun: { intensity: 2 }, time: 0.5 } },
    ],
    problems: [],
  });
});

it('keeps any name, and gives ids that sort by age and lead nowhere else', () => {
  const dates = fc.date({ min: new Date(0), max: new Date(1e13), noInvalidDate: true });
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), dates, dates, (name, one, other) => {
      const { id, ...contents } = snapshot(snapshotId(one), name);
      const path = folder.path('a.json');
      expect(parseSnapshot(serializeSnapshot({ id, ...contents }, path), path)).toEqual(contents);
      expect(id < snapshotId(other)).toBe(one < other);
      expect(snapshotSchema.shape.id.safeParse(id).success).toBe(true);
    }),
    { seed: 7, numRuns: 50 },
  );
  for (const id of ['../a', 'a/b', 'C:a', '']) expect(snapshotSchema.shape.id.safeParse(id).success).toBe(false);
});

it('moves with its folder, and leaves nothing after the last is deleted', async () => {
  for (const id of ['b', 'a']) await beside('work/Héro 2.CELADON').write(snapshot(id), PNG);
  renameSync(folder.path('work'), folder.path('moved'));
  const moved = beside('moved/Héro 2.CELADON');
  expect(summary(moved)).toEqual(['a', 'b'].map((name) => [name, folder.path('moved/model.glb')]));
  expect([...(await moved.picture('b'))]).toEqual([...PNG]);
  for (const id of ['a', 'b']) await moved.delete(id);
  expect(readdirSync(folder.path('moved'))).toEqual([]);
});

it("joins another project's without replacing them, and follows the files that moved", async () => {
  const [from, to, last] = [beside('work/a.celadon'), beside('deep/er/b.celadon'), beside('c.celadon')];
  await from.write(snapshot('1', 'Snapshot 1'), PNG);
  await to.write(snapshot('2', 'Theirs'), PNG);
  await from.carryTo(to, 'copy');
  await to.carryTo(to, 'move');
  expect(summary(to)).toEqual(['Snapshot 1', 'Theirs'].map((name) => [name, folder.path('work/model.glb')]));

  await from.carryTo(last, 'move', [[folder.path('work/model.glb'), folder.path('copy.glb')]]);
  expect([summary(last), existsSync(from.path)]).toEqual([[['Snapshot 1', folder.path('copy.glb')]], false]);
});

it('names the files that it cannot read, leaves them alone, and lists the rest', async () => {
  const held = beside('a.celadon');
  for (const id of ['1', '2', '3', '4']) await held.write(snapshot(id), PNG);
  const withBom = `\ufeff${readFileSync(folder.path('a.snapshots/4.json'), 'utf8').replaceAll('\n', '\r\n')}`;
  folder.write('a.snapshots/1.json', '{');
  folder.write('a.snapshots/2.json', '{"format":"celadon-snapshot","version":9}');
  rmSync(folder.path('a.snapshots/3.png'));
  folder.write('a.snapshots/4.json', withBom);
  const { snapshots, problems } = held.list();
  expect(snapshots.map(({ id }) => id)).toEqual(['4']);
  expect(problems.map(({ file, message }) => `${file.split('/').pop()}: ${message}`)).toEqual([
    expect.stringMatching(/^1.json: not valid JSON/),
    expect.stringMatching(/^2.json: saved by a newer Celadon/),
    '3.png: the file does not exist',
  ]);
  await held.delete('4');
  expect(readdirSync(held.path)).toHaveLength(5);
});

it('is found by a renamed project that shows its model, unless another project or folder fits as well', async () => {
  function project(name: string, model = 'work/model.glb') {
    const models = [{ id: 'model', file: folder.path(model) }];
    return folder.write(name, serializeProject(createProject({ models }), folder.path(name)));
  }
  const found = (name: string) => findStraySnapshots(folder.path(name))?.path;
  await beside('Old.celadon').write(snapshot('1'), PNG);
  project('Héro 2.CELADON');
  project('tavern.celadon', 'tavern.glb');
  folder.write('torn.celadon', '{');
  project('kept.celadon');
  await beside('kept.celadon').write(snapshot('2'), PNG);
  expect(['Héro 2.CELADON', 'tavern.celadon', 'torn.celadon', 'kept.celadon'].map(found)).toEqual([
    folder.path('Old.snapshots'),
    undefined,
    undefined,
    undefined,
  ]);

  for (const rival of ['Old.celadon', 'twin.celadon']) {
    project(rival);
    expect(found('Héro 2.CELADON')).toBeUndefined();
    rmSync(folder.path(rival));
  }
  rmSync(folder.path('kept.celadon'));
  expect(found('Héro 2.CELADON')).toBeUndefined();
});
