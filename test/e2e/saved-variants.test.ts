// One scene, saved as people and their programs really save files. Each way must give the clean one's picture.
import { expect, it } from 'vitest';
import { paintPng } from '../support/pixels';
import { frontCamera, useScenes } from '../support/scenes';
import { projectText } from '../support/workspace';

interface Habit {
  /** Of a file or folder on disk. */
  name?: (clean: string) => string;
  /** Of a reference inside another file. */
  reference?: (path: string) => string;
  text?: (clean: string) => string;
}

const HABITS: Record<string, Habit> = {
  'a byte order mark': { text: (text) => `\ufeff${text}` },
  CRLF: { text: (text) => text.replaceAll('\n', '\r\n') },
  'upper-case extensions': { name: (name) => name.replace(/\..*/, (extension) => extension.toUpperCase()) },
  'back slashes': { reference: (path) => path.replaceAll('/', '\\') },
  'spaces and accents': { name: (name) => `Été ${name.replace(/^\w+/, '$& (ünï 日本) #2 50%')}` },
};
HABITS['all of these'] = Object.assign({}, ...Object.values(HABITS), {
  text: (text: string) => HABITS['a byte order mark'].text!(HABITS.CRLF.text!(text)),
  name: (name: string) => HABITS['spaces and accents'].name!(HABITS['upper-case extensions'].name!(name)),
});

const scene = useScenes();

/** Each file gives one channel of one half, so the colours show that all of them were read. */
async function open(folder: string, { name = String, reference = String, text = String }: Habit) {
  const onDisk = (path: string) => path.replace(/[^/]+/g, (part) => (part === '..' ? part : name(part)));
  const to = (path: string) => reference(onDisk(path));
  const write = (path: string, contents: string | Buffer) =>
    scene.write(`${folder}/${onDisk(path)}`, typeof contents === 'string' ? text(contents) : contents);

  write(
    'art/maps/paint.png',
    paintPng(8, 8, (x) => [x < 4 ? 200 : 100, 0, 0]),
  );
  write(
    'art/maps/slot.png',
    paintPng(8, 8, (x) => [0, x < 4 ? 60 : 160, 0]),
  );
  write('art/board.mtl', `newmtl Paint\nmap_Kd ${to('maps/paint.png')}\n`);
  write(
    'art/board.obj',
    `mtllib ${to('board.mtl')}\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl Paint\nf 1/1 2/2 3/3 4/4\n`,
  );
  write(
    'looks/lib/mix.glsl',
    '#define JOIN(r, g, b) \\\n  vec3(r, g, b)\nuniform vec3 tint; // @param color default=#000028\n',
  );
  write(
    'looks/look.glsl',
    `#include "${to('lib/mix.glsl')}"\nuniform sampler2D slot; // @param color default="${to('../art/maps/slot.png')}"\n` +
      'vec4 shade(Surface s) {\n  return vec4(JOIN(s.albedo.r, texture(slot, s.uv).g, tint.b), 1);\n}\n',
  );
  const preset = {
    format: 'celadon-preset',
    version: 1,
    shader: to('../looks/look.glsl'),
    values: { tint: '#0000f0' },
  };
  scene.write(`${folder}/presets/${name('blue.preset.json')}`, text(JSON.stringify(preset, null, 2)));
  const project = projectText({
    camera: frontCamera(),
    models: [{ id: 'board', file: to('art/board.obj') }],
    defaultLook: { shader: to('looks/look.glsl') },
  });
  expect(await scene.studio.open(write('scene.celadon', project.replaceAll(',', ',\n')))).toBe(true);
  return scene.picture(64);
}

it.each(Object.keys(HABITS))('a project, preset, shader and OBJ with %s', async (habit) => {
  const clean = await open('clean', {});
  const picture = await open('saved', HABITS[habit]);
  expect([picture.sample(0.25), picture.sample(0.75)]).toEqual([
    [200, 60, 40],
    [100, 160, 40],
  ]);
  expect(picture.differenceFrom(clean, 0)).toBe(0);

  const { page } = scene.studio;
  await page.getByRole('tab', { name: 'Presets' }).click();
  await page
    .getByRole('region', { name: 'Drawer' })
    .getByRole('button', { name: /^Apply (Été )?blue/i })
    .first()
    .click();
  await expect.poll(async () => (await scene.picture(64)).sample(0.25)).toEqual([200, 60, 240]);
  // A pointer left there would preview the next scene's preset.
  await page.mouse.move(0, 0);
});
