import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ROOT } from '../../scripts/setup/commands.mjs';
import { expectCommandsToWork, runIn, startIn, writeOrangeQuad } from './support';

const work = mkdtempSync(join(tmpdir(), 'celadon-install-'));
const clone = join(work, 'clone');
afterAll(() => rmSync(work, { recursive: true, force: true }));

// A bare clone of the working tree, uncommitted changes included.
beforeAll(() => {
  const files = runIn(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
  runIn(clone, 'git', 'init');
  runIn(clone, 'git', 'add', '.');
  runIn(clone, 'git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', 'commit', '-m', 'Test');
});

describe.each([
  ['a git URL', () => `git+${pathToFileURL(clone)}`],
  ['a tarball', () => join(clone, runIn(clone, 'npm', 'pack', '--silent').trim())],
])('installed from %s', (source, address) => {
  const game = join(work, `a game with ${source}`);
  const command = [join(game, 'node_modules/.bin/celadon')];
  beforeAll(() => {
    mkdirSync(game);
    writeFileSync(join(game, 'package.json'), '{"type": "module"}');
    runIn(game, 'npm', 'install', '--no-audit', address(), 'three@0.188', '@types/three@0.188');
  });

  it('gives a game the typed runtime, without the Electron binary', () => {
    const script = "console.log(Object.keys(await import('celadon/runtime')).join())";
    expect(runIn(game, process.execPath, '--input-type=module', '-e', script)).toBe('loadBundle\n');
    writeFileSync(
      join(game, 'game.ts'),
      "import { loadBundle } from 'celadon/runtime';\nconst count: number = (await loadBundle('a')).presets;",
    );
    const check = [
      join(ROOT, 'node_modules/typescript/bin/tsc'),
      'game.ts',
      '--noEmit',
      '--module',
      'nodenext',
      '--skipLibCheck',
    ];
    expect(() => runIn(game, process.execPath, ...check)).toThrow(
      expect.objectContaining({ stdout: expect.stringMatching(/^game.ts.*'string\[\]' is not assignable.*\n$/) }),
    );
    expect(existsSync(join(game, 'node_modules/electron/package.json'))).toBe(true);
    expect(existsSync(join(game, 'node_modules/electron/dist'))).toBe(false);
    expect(existsSync(join(game, 'node_modules/electron/.celadon-unreachable'))).toBe(false);
  });

  it('runs its commands', () => expectCommandsToWork(game, command));

  it('opens a model in the studio', async () => {
    await writeOrangeQuad(join(game, 'opened.glb'));
    startIn(game, [...command, 'opened.glb']);
    // A file joins the recent ones once the window has loaded it.
    await expect
      .poll(() => readFileSync(join(game, 'settings/Celadon/recent-files.json'), 'utf8'))
      .toContain('opened.glb');
  });
});
