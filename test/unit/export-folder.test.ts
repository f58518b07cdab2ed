import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { extract } from 'tar';
import { describe, expect, it } from 'vitest';
import { FolderOutput } from '../../electron/exports/folder-output';
import { placeInGodot, placeInUnity } from '../../electron/exports/game-projects';
import { mergeSettings } from '../../electron/exports/merge-settings';
import { packUnityPackage } from '../../electron/exports/unity-package';
import { stampsIn } from '../support/exports';
import { useFolder } from '../support/workspace';

const folder = useFolder();
const asFiles = (texts: Record<string, string>) =>
  new Map(Object.entries(texts).map(([name, text]) => [name, Buffer.from(text)]));
const read = (name: string) =>
  existsSync(folder.path(`out/${name}`)) ? readFileSync(folder.path(`out/${name}`), 'utf8') : undefined;
const edit = (name: string, text: string) => folder.write(`out/${name}`, text);

/** Gives only the kinds of change that happened. */
async function send(texts: Record<string, string>, replace: string[] = [], from = 'godot a') {
  const { changes, write } = await new FolderOutput(folder.path('out'), from, asFiles(texts)).stage(replace);
  await write();
  return Object.fromEntries(Object.entries(changes).filter(([, names]) => names.length > 0));
}

describe('an exported folder', () => {
  it('has only its changed files written, and its stale ones removed', async () => {
    await send({ same: '1', 'deep/changed': '1', stale: '1', 'stale.import': 'a=1', lost: '1' });
    edit('stale.import', 'a=1\nuid=2');
    rmSync(folder.path('out/lost'));
    const before = stampsIn(folder.path('out'));
    expect(await send({ same: '1', 'deep/changed': '2', lost: '1' })).toEqual({
      fresh: ['lost'],
      replaced: ['deep/changed'],
      removed: ['stale', 'stale.import'],
    });
    const after = stampsIn(folder.path('out'));
    expect([after.same, read('deep/changed'), read('stale')]).toEqual([before.same, '2', undefined]);
    expect([await send({ same: '1', 'deep/changed': '2', lost: '1' }), stampsIn(folder.path('out'))]).toEqual([
      {},
      after,
    ]);
  });

  it('keeps an edited file, stale or not, and asks about it until it is given up', async () => {
    await send({ a: '1', b: '1', stale: '1', 'stale.meta': 'guid: 1', crlf: '1\n' });
    for (const name of ['a', 'b', 'stale']) edit(name, 'mine');
    edit('crlf', '\ufeff1\r\n');
    expect(await send({ a: '2', b: '1', crlf: '2\n' })).toEqual({ replaced: ['crlf'], contested: ['a'], kept: ['b'] });
    expect(await send({ a: '2', b: '1', crlf: '2\n' })).toEqual({ contested: ['a'], kept: ['b'] });
    expect(['a', 'b', 'stale', 'stale.meta'].map(read)).toEqual(['mine', 'mine', 'mine', 'guid: 1']);
    await send({ a: '2', b: '1' }, ['a', 'b', 'stale']);
    expect(['a', 'b', 'stale'].map(read)).toEqual(['2', '1', 'mine']);
  });

  it('never touches a file that it did not write, even when told to replace it', async () => {
    edit('theirs', 'mine');
    edit('Materials.meta', 'guid: mine');
    await expect(send({ a: '1', theirs: '1' }, ['theirs'])).rejects.toThrow(/did not write have these names: theirs/);
    expect(read('a')).toBe(undefined);
    for (const round of '12') await send({ a: round, 'Materials.meta': `guid: ${round}` }, ['Materials.meta']);
    await send({});
    expect(['a', 'theirs', 'Materials.meta'].map(read)).toEqual([undefined, 'mine', 'guid: mine']);
  });

  it("leaves another scene's files, those that the two share included", async () => {
    await send({ shared: '1', a: '1' });
    await send({ shared: '1', b: '1' }, [], 'godot b');
    expect([await send({}), ...['shared', 'b'].map(read)]).toEqual([{ removed: ['a'] }, '1', '1']);
  });

  it('stays inside itself, whatever its record says', async () => {
    await send({ a: '1' });
    folder.write('outside', '1');
    edit('.celadon-exports.json', read('.celadon-exports.json')!.replace('"a"', '"../outside"'));
    await send({});
    expect(read('../outside')).toBe('1');
    await expect(send({ '../b': '1' })).rejects.toThrow(/outside this folder/);
  });

  it('follows a name that changes only in letter case, where that is the same file', async () => {
    await send({ Skin: '1' });
    // As on Windows and macOS, both names lead to one file.
    if (!existsSync(folder.path('out/skin'))) symlinkSync(folder.path('out/Skin'), folder.path('out/skin'));
    expect([await send({ skin: '2' }), read('skin')]).toEqual([{ replaced: ['skin'] }, '2']);
  });

  it('clears away what a killed export left', async () => {
    edit('.celadon-999999999-0.part/new-0', '1');
    await send({ a: '1' });
    expect(readdirSync(folder.path('out'))).toEqual(['.celadon-exports.json', 'a']);
  });

  it('never loses an edit, and is otherwise up to date, in a random run of edits and exports', async () => {
    const step = fc.record({ act: fc.constantFrom('edit', 'change', 'drop'), name: fc.constantFrom('a', 'b') });
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
        rmSync(folder.path('out'), { recursive: true, force: true });
        const [ours, mine] = [{ a: '0', b: '0' }, {}] as Record<string, string>[];
        await send(ours);
        for (const [index, { act, name }] of steps.entries()) {
          if (act === 'edit' && read(name)) edit(name, (mine[name] = `mine ${index}`));
          if (act === 'change') ours[name] = `ours ${index}`;
          if (act === 'drop') delete ours[name];
          await send(ours);
          expect(['a', 'b'].map(read)).toEqual(['a', 'b'].map((one) => mine[one] ?? ours[one]));
        }
      }),
      { seed: 14, numRuns: 25 },
    );
  });
});

describe('settings that an engine has rewritten', () => {
  const ours = (mipmaps: boolean) => `[remap]\nimporter="texture"\n\n[params]\nmipmaps/generate=${mipmaps}\n`;
  const godots = (mipmaps: unknown) =>
    `[remap]\n\nimporter="texture"\nuid="uid://x"\n\n[params]\n\ncompress/mode=2\nmipmaps/generate=${mipmaps}\n`;

  it('are left alone until ours change, and then take only that change', async () => {
    await send({ 'a.png.import': ours(true) });
    edit('a.png.import', godots(true));
    expect([await send({ 'a.png.import': ours(true) }), read('a.png.import')]).toEqual([{}, godots(true)]);
    for (const mipmaps of [false, true])
      expect([await send({ 'a.png.import': ours(mipmaps) }), read('a.png.import')]).toEqual([
        { replaced: ['a.png.import'] },
        godots(mipmaps),
      ]);
  });

  it('are asked about where both sides changed the same one', async () => {
    await send({ 'a.png.import': ours(true) });
    edit('a.png.import', godots('"mine"'));
    expect([await send({ 'a.png.import': ours(false) }), read('a.png.import')]).toEqual([
      { contested: ['a.png.import'] },
      godots('"mine"'),
    ]);
    await send({ 'a.png.import': ours(false) }, ['a.png.import']);
    expect(read('a.png.import')).toBe(godots(false));
  });

  it("keep the user's entries in one of Godot's dictionaries", () => {
    const text = (entries: object) => `[params]\n_subresources=${JSON.stringify(entries, null, 1)}\nlast=1\n`;
    const walk = { animations: { Walk: { loop: 1 } } };
    expect(
      mergeSettings('a.glb.import', {
        base: text({ materials: { Skin: { path: 'res://Skin' } } }),
        ours: text({ materials: { Skin: { path: 'res://Skin' }, Hair: { path: 'res://Hair' } } }),
        current: text({ ...walk, materials: { Skin: { path: 'uid://1' } } }),
      }),
    ).toEqual({
      isContested: false,
      text: text({ ...walk, materials: { Skin: { path: 'uid://1' }, Hair: { path: 'res://Hair' } } }),
    });
  });

  it("keep Unity's own keys, lists and line endings", () => {
    const meta = (...lines: string[]) => ['guid: 1', 'TextureImporter:', ...lines, ''].join('\n');
    const unitys = (wrap: number, ...more: string[]) =>
      meta(
        '  platforms:',
        '  - target: Default',
        '    wrapU: 7',
        '  settings:',
        '    aniso: 4',
        `    wrapU: ${wrap}`,
        ...more,
      ).replaceAll('\n', '\r\n');
    expect(
      mergeSettings('a.png.meta', {
        base: meta('  settings:', '    wrapU: 0'),
        ours: meta('  settings:', '    wrapU: 1', '  sRGB: 0'),
        current: unitys(0),
      }),
    ).toEqual({ isContested: false, text: unitys(1, '  sRGB: 0') });
  });
});

describe('the place in a game', () => {
  it('is a Godot project of our own, or a folder of our own in theirs', async () => {
    const own = { subfolder: '', enginePath: 'res://', isOwnProject: true };
    expect(placeInGodot(folder.path('out'), 'a')).toEqual(own);
    await send({ 'project.godot': '' });
    expect(placeInGodot(folder.path('out'), 'a')).toEqual(own);

    folder.write('my game/project.godot', '');
    mkdirSync(folder.path('my game/art'));
    symlinkSync(folder.path('my game/art'), folder.path('link'));
    expect(['my game', 'my game/art/héro', 'link/new'].map((name) => placeInGodot(folder.path(name), 'a'))).toEqual([
      { subfolder: 'celadon/a', enginePath: 'res://celadon/a/', isOwnProject: false },
      { subfolder: '', enginePath: 'res://art/héro/', isOwnProject: false },
      { subfolder: '', enginePath: 'res://art/new/', isOwnProject: false },
    ]);
  });

  it("is below a Unity project's Assets", () => {
    for (const part of ['Assets', 'ProjectSettings']) folder.write(`game/${part}/any`, '');
    const places = ['game', 'game/Assets', 'game/Assets/Art', 'elsewhere'].map((name) =>
      placeInUnity(folder.path(name), 'a'),
    );
    expect(places.map(({ subfolder, enginePath }) => [subfolder, enginePath])).toEqual([
      ['Assets/Celadon/a', 'Assets/Celadon/a/'],
      ['Celadon/a', 'Assets/Celadon/a/'],
      ['', 'Assets/Art/'],
      ['', 'Assets/Celadon/a/'],
    ]);
  });
});

it('a Unity package unpacks to a folder for each GUID', async () => {
  const [one, two] = ['1', '2'].map((digit) => digit.repeat(32));
  const files = asFiles({ 'Art.meta': `guid: ${one}`, 'Art/é.mat': 'x'.repeat(513), 'Art/é.mat.meta': `guid: ${two}` });
  mkdirSync(folder.path('out'));
  await extract({
    file: folder.write('a.tgz', packUnityPackage(files, 'Assets/a/')),
    cwd: folder.path('out'),
    strict: true,
  });
  expect(Object.fromEntries(Object.keys(stampsIn(folder.path('out'))).map((name) => [name, read(name)]))).toEqual({
    [`${one}/asset.meta`]: `guid: ${one}`,
    [`${one}/pathname`]: 'Assets/a/Art',
    [`${two}/asset`]: 'x'.repeat(513),
    [`${two}/asset.meta`]: `guid: ${two}`,
    [`${two}/pathname`]: 'Assets/a/Art/é.mat',
  });
});
