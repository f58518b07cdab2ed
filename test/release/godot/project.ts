// A Godot project on disk, which the real Godot imports and draws.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { ensureGodot } from '../../../scripts/setup/godot.mjs';
import { readPicture } from '../../support/command-line';
import type { Studio } from '../../support/studio';

export const RENDERERS = ['forward_plus', 'mobile', 'gl_compatibility'] as const;
export type Renderer = (typeof RENDERERS)[number];

/** The virtual display's complaint. */
const HARMLESS_WARNING = /^WARNING: .*V-Sync/;

/** As draw.gd reads it. */
export interface Job {
  name: string;
  scene: string;
  size: number[];
  /** The export whose time is to stand still. */
  folder?: string;
  /** Strips its meshes to what a game's own have, and adds the node for those. */
  asOwnMeshes?: boolean;
  steps?: string[];
}

export function jobOf(name: string, folder: string, size: number[]): Job {
  return { name, size, scene: `res://${folder}/scene.tscn`, folder: `res://${folder}` };
}

/** Mobile can wait for ever on its shader compiles with the two workers that it has on two cores. */
export const GAME_SETTINGS = 'config_version=5\n\n[threading]\nworker_pool/max_threads=8\n';

/** Opens a project, stops its time, and gives the studio's picture. */
export async function openStill(studio: Studio, project: string, [width, height]: number[]) {
  if (!(await studio.open(project))) throw new Error(`${project} did not open`);
  await studio.run(({ playback, document }) => {
    playback.isPlaying = false;
    playback.time = document.project.time;
  });
  return studio.capture(width, height);
}

export class GodotProject {
  constructor(readonly folder: string) {}

  write(name: string, contents: string) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), contents);
  }

  /** Copies in files from beside this one. */
  add(...names: string[]) {
    for (const name of names) this.write(name, readFileSync(join(import.meta.dirname, name), 'utf8'));
  }

  /** Gives the errors and warnings in Godot's log. */
  import() {
    return this.run('--headless', '--import');
  }

  /** Gives the errors and warnings in Godot's log, each after the name of its job. */
  draw(renderer: Renderer, jobs: Job[]) {
    this.write('pictures/.gdignore', '');
    this.add('draw.gd');
    this.write(`pictures/${renderer}.json`, JSON.stringify(jobs));
    const window = ['--display-driver', 'x11', '--resolution', '64x64', '--rendering-method', renderer];
    return this.run(...window, '--script', 'draw.gd', '--', `res://pictures/${renderer}.json`);
  }

  picture(renderer: Renderer, name: string) {
    return readPicture(join(this.folder, 'pictures', renderer, `${name}.png`));
  }

  /** Godot exits with 0 after an error in a shader or a script, so its log decides. */
  async run(...args: string[]) {
    const { command, env } = ensureGodot();
    const [program, ...rest] = [...command, '--path', this.folder, ...args];
    const { stderr } = await promisify(execFile)(program, rest, { env, maxBuffer: 2 ** 28, timeout: 1_800_000 });
    let job = 'start';
    return stderr.split(/^(?=\S)/m).flatMap((entry) => {
      job = /^DRAWING (.*)/.exec(entry)?.[1] ?? job;
      const isFault = /^[A-Z ]*(ERROR|WARNING)/.test(entry) && !HARMLESS_WARNING.test(entry);
      return isFault ? [`${job}: ${entry.trim()}`] : [];
    });
  }
}
