// Files as each format version saved them. They are never edited, and every later Celadon must draw them the same.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { celadon, readPicture } from '../support/command-line';
import { useFolder } from '../support/workspace';

const STORED = join(import.meta.dirname, '../stored');
const CAMERA = '--size 240x160 --camera 1,1.6,3.6 --target 0,0.4,0';
const folder = useFolder();
const run = (line: string) => celadon(folder.path(), ...line.split(' '));

async function expectPicture(input: string, name: string) {
  expect(await run(`render ${input} -o now.png ${CAMERA}`)).toMatchObject({ code: 0, stderr: '' });
  expect(readPicture(folder.path('now.png')).differenceFrom(readPicture(folder.path(name)), 5)).toBeLessThan(0.005);
}

describe.each(readdirSync(STORED))('stored as %s', (version) => {
  beforeEach(() => cpSync(join(STORED, version), folder.path(), { recursive: true }));

  it('a project draws as it did', () => expectPicture('scene.celadon', 'project.png'));
  it('a preset draws as it did', () => expectPicture('model.glb --preset inked.preset.json', 'preset.png'));
  it('a graph draws as it did', () => expectPicture('model.glb --shader bands.graph.json', 'graph.png'));
  it('a bundle draws as it did', async () => {
    expect((await run('import scene.celadon.zip -o imported')).code).toBe(0);
    await expectPicture('model.glb --look imported/scene.look.json', 'project.png');
  });
});

describe('stored since version 2', () => {
  beforeEach(() => cpSync(join(STORED, 'version-2'), folder.path(), { recursive: true }));

  it('a style draws as it did', () => expectPicture('model.glb --style dusk.style.json', 'style.png'));
  it("a bundle's graph draws as it did", async () => {
    expect((await run('import bands.celadon.zip -o imported')).code).toBe(0);
    await expectPicture('model.glb --preset imported/presets/bands.preset.json', 'graph.png');
  });
});
