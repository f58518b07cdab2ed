import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { IS_ROOT_USER, ROOT } from '../../scripts/setup/commands.mjs';
import { Pixels } from '../support/pixels';
import { projectText, shaderOf } from '../support/workspace';
import { expectCommandsToWork, runIn, startIn, writeOrangeQuad } from './support';

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('the unpacked Linux build', () => {
  const work = mkdtempSync(join(tmpdir(), 'celadon-app-'));
  const program = join(work, 'linux-unpacked/celadon');
  const command = [program, ...(IS_ROOT_USER ? ['--no-sandbox'] : [])];
  beforeAll(() => void runIn(ROOT, 'npm', 'run', 'package', '--', '--linux', '--dir', `-c.directories.output=${work}`));
  afterAll(() => rmSync(work, { recursive: true, force: true }));

  it('has safe fuses', async () => {
    const wire = await getCurrentFuseWire(program);
    const isOn = (name: keyof typeof FuseV1Options) => wire[FuseV1Options[name]] === '1'.charCodeAt(0);
    const unsafe = [
      'RunAsNode',
      'EnableNodeOptionsEnvironmentVariable',
      'EnableNodeCliInspectArguments',
      'GrantFileProtocolExtraPrivileges',
    ] as const;
    expect(unsafe.filter(isOn)).toEqual([]);
    expect([isOn('OnlyLoadAppFromAsar'), isOn('EnableEmbeddedAsarIntegrityValidation')]).toEqual([true, true]);
  });

  it('runs its commands', () => expectCommandsToWork(work, command));

  it('opens a project as a file manager passes it, and shows an outside save', async () => {
    await writeOrangeQuad(join(work, 'quad.glb'));
    writeFileSync(join(work, 'look.glsl'), shaderOf('s.albedo'));
    const project = join(work, 'my scène.celadon');
    writeFileSync(
      project,
      projectText({ models: [{ id: 'a', file: 'quad.glb' }], defaultLook: { shader: 'look.glsl' } }),
    );
    startIn(work, [...command, '--remote-debugging-port=0', pathToFileURL(project).href]);

    const port = () => readFileSync(join(work, 'settings/Celadon/DevToolsActivePort'), 'utf8').split('\n')[0];
    await expect.poll(port).toMatch(/^\d+$/);
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port()}`);
    const viewport = () => browser.contexts()[0].pages()[0].getByRole('img', { name: 'Viewport' });
    const shown = async () => Pixels.fromPng(await viewport().screenshot()).sample();
    await expect.poll(shown).toEqual([200, 100, 50]);
    writeFileSync(join(work, 'look.glsl'), shaderOf('s.albedo.bgr'));
    await expect.poll(shown).toEqual([50, 100, 200]);
  });
});
