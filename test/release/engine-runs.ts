// What the tests of both engines share. ONLY=regex picks cases by name, so ONLY=. draws them all, and PICTURES=folder
// keeps pictures and figures.
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, vi } from 'vitest';
import { whyNoDebianRoot } from '../../scripts/setup/debian-root.mjs';
import { TOLERANCE } from '../support/engine-cases';
import { distance, Pixels } from '../support/pixels';
import { Studio } from '../support/studio';

export const { ONLY, PICTURES } = process.env;
export const MOST_DIFFERENT = 0.005;

/** Other values for shaders that are drawn anyway. With them all, the tests take twice as long. */
const LEFT_OUT = /as background$|^(?!face|character-hair).* preset$/;

export const isChosen = (name: string) => (ONLY ? new RegExp(ONLY).test(name) : !LEFT_OUT.test(name));

export function describeEngine(title: string, tests: () => void) {
  const whyNot = whyNoDebianRoot();
  // Most shaders draw one small picture, so Mesa would take longer to optimise them than they run.
  vi.stubEnv('GALLIVM_PERF', 'nopt');
  describe.skipIf(whyNot)(whyNot ? `${title} (skipped: ${whyNot})` : title, tests);
}

export function keep(name: string, picture: Pixels) {
  if (!PICTURES) return;
  mkdirSync(dirname(join(PICTURES, name)), { recursive: true });
  writeFileSync(join(PICTURES, `${name}.png`), picture.toPng());
}

export function record(name: string, share: number) {
  if (PICTURES) appendFileSync(join(PICTURES, 'figures.txt'), `${name}: ${(100 * share).toFixed(2)}%\n`);
  return share;
}

export const differenceOf = (name: string, engine: Pixels, studio: Pixels) =>
  record(name, engine.differenceFrom(studio, TOLERANCE));

/**
 * A small term hides within a whole picture's tolerance. So of the pixels that it changes in the studio, this counts
 * how many there are, and the share in which the engine's picture is nearer to the right one than to the other.
 */
export function termAgreement(studioOff: Pixels, studioOn: Pixels, engineOff: Pixels, engineOn: Pixels) {
  const changed = studioOn.where((color, x, y) => distance(color, studioOff.at(x, y)) > TOLERANCE);
  const isNearer = (seen: Pixels, right: Pixels, wrong: Pixels, [x, y]: number[]) =>
    distance(seen.at(x, y), right.at(x, y)) < distance(seen.at(x, y), wrong.at(x, y));
  const agreeing = changed.filter(
    (at) => isNearer(engineOn, studioOn, studioOff, at) && isNearer(engineOff, studioOff, studioOn, at),
  );
  return { pixels: changed.length, share: agreeing.length / changed.length };
}

/** One export that stays open and follows each project, as the live link does. That saves a process for each. */
export class OpenExport {
  private constructor(
    readonly studio: Studio,
    private readonly id: number,
  ) {}

  static async start(format: 'godot' | 'unity', folder: string) {
    if (PICTURES) mkdirSync(PICTURES, { recursive: true });
    const studio = await Studio.launch(join(import.meta.dirname, '../support/empty.celadon'), [500, 400]);
    await studio.answerDialogs(folder);
    const { value } = await studio.run((_, chosen) => (window as any).celadon.request('scene:open', chosen), format);
    return new OpenExport(studio, value);
  }

  /** Exports a project under this name. With a size, it gives the studio's picture too. */
  async send(project: string, name: string, [width, height] = [0, 0]) {
    expect(await this.studio.open(project)).toBe(true);
    const { rgba, ...facts } = await this.studio.run(
      async ({ document, engine: { engine }, playback, viewport }, { id, name, width, height }) => {
        const request = async (channel: string, payload: object) => {
          const { value, problem } = await (window as any).celadon.request(channel, { id, ...payload });
          if (problem) throw new Error(JSON.stringify(problem));
          return value;
        };
        // The viewport's own time runs on while a shader reads it.
        playback.isPlaying = false;
        const frame = { ...viewport.frame, time: document.project.time, width, height, pixelRatio: 1 };
        const { scene, keys } = engine.gather({ name, ...frame });
        const wanted = [...scene.materials, ...scene.effects, ...scene.images, ...scene.models].map(
          (one) => one.shader ?? one.pixels ?? one.source,
        );
        const assets = new Map(wanted.map((key) => [key, keys.make(key)]));
        const [{ strangers }, picture] = await Promise.all([
          request('scene:prepare', { scene, assets }),
          width && engine.capture(frame, false),
        ]);
        await request('scene:write', { agreed: strangers.map(({ file }: any) => file), replace: [] });
        return {
          name: scene.name,
          ambient: scene.ambient,
          time: scene.time,
          rgba: picture ? picture.rgba.toBase64() : '',
        };
      },
      { id: this.id, name, width, height },
    );
    return { ...facts, picture: new Pixels(width, height, Buffer.from(rgba, 'base64')) };
  }
}
