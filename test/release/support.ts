import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { readPicture } from '../support/command-line';
import { quad, writeModel } from '../support/models';
import { solidPng } from '../support/pixels';
import { shaderOf } from '../support/workspace';

/** As in a user's own terminal, without what `npm run` adds. */
function environmentIn(folder: string) {
  const own = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_(local_)?prefix)|NODE_ENV|INIT_CWD)/.test(name),
  );
  return { ...Object.fromEntries(own), XDG_CONFIG_HOME: join(folder, 'settings') };
}

export const runIn = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, env: environmentIn(cwd), encoding: 'utf8', stdio: 'pipe' });

export function startIn(cwd: string, [program, ...args]: string[]) {
  const child = spawn(program, args, { cwd, env: environmentIn(cwd), stdio: 'ignore' });
  const exited = once(child, 'exit');
  onTestFinished(async () => void (child.kill(), await exited));
}

export const writeOrangeQuad = (path: string) =>
  writeModel(path, [{ geometry: quad(), material: { albedo: solidPng([200, 100, 50]) } }]);

/** Between them, these commands load every worker and WebAssembly file that ships. None has a display. */
export async function expectCommandsToWork(cwd: string, [program, ...switches]: string[]) {
  const celadon = (line: string) =>
    spawnSync(program, [...switches, ...line.split(' ')], {
      cwd,
      env: { ...environmentIn(cwd), DISPLAY: '', WAYLAND_DISPLAY: '' },
      encoding: 'utf8',
    });
  await writeOrangeQuad(join(cwd, 'quad.glb'));
  writeFileSync(join(cwd, 'swap.glsl'), shaderOf('s.albedo.bgr', '#include <celadon/ramp.glsl>'));
  writeFileSync(join(cwd, 'ao.png'), solidPng([90, 90, 90]));

  expect(celadon('render quad.glb --shader swap.glsl -o a.png --size 32x32')).toMatchObject({
    status: 0,
    stdout: 'a.png\n',
  });
  expect(readPicture(join(cwd, 'a.png')).sample()).toEqual([50, 100, 200]);
  expect(celadon('clean-ao ao.png -o clean.png').status).toBe(0);
  expect(readPicture(join(cwd, 'clean.png')).sample()).toEqual([90, 90, 90]);
  expect(celadon('export quad.glb -o mtoon.glb')).toMatchObject({ status: 0, stdout: 'mtoon.glb\n' });
  expect(celadon('render -o demo.png --size 160x90')).toMatchObject({ status: 0, stdout: 'demo.png\n' });
  expect(celadon('render absent.glb -o b.png')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('absent.glb'),
  });
  expect(celadon('render').status).toBe(2);
}
