// Real Godot draws the exports, all in one game that has a level of its own.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import {
  hardGlslCases,
  hostCases,
  postCases,
  randomGraphCases,
  shippedCases,
  termCases,
  TOLERANCE,
  writeCase,
  type EngineCase,
} from '../support/engine-cases';
import { nodeEngineCases } from '../support/node-cases';
import { decode, distance, encode, type Pixels } from '../support/pixels';
import { ASSETS } from '../support/shaders';
import { HAS_CORPUS } from '../support/workspace';
import {
  describeEngine,
  differenceOf,
  isChosen,
  keep,
  MOST_DIFFERENT,
  OpenExport,
  ONLY,
  PICTURES,
  record,
  termAgreement,
} from './engine-runs';
import { godotCases, METER, OWN_MESHES, writeCharacter } from './godot/cases';
import { GAME_SETTINGS, GodotProject, jobOf, RENDERERS, type Job, type Renderer } from './godot/project';

const CLOSE_UP = [512, 512];
const WHOLE = [1280, 720];
const MOST_DIFFERENT_WITH_SHADOWS = 0.03;
/** Compatibility has no target. This only keeps it from getting worse. */
const MOST_DIFFERENT_IN_COMPATIBILITY = { closeUp: 0.01, whole: 0.048 };

/** What misses 0.5%, or agrees in under 80% of its own pixels. They are held near their measured figures. */
const LINE_MISSES = {
  'post outline': { most: 0.0065 },
  // It has three silhouettes.
  'modelled hull': { most: 0.007 },
  // It changes only edge pixels, where the two sample patterns differ anyway.
  'post antialias': { agreeing: 0.38 },
};
const KNOWN_MISSES: Record<Renderer, Record<string, { most?: number; agreeing?: number }>> = {
  // Its rim, hull and silhouette are three strong edges.
  forward_plus: { ...LINE_MISSES, 'character-metal preset': { most: 0.0065 } },
  mobile: { ...LINE_MISSES, 'post posterize': { most: 0.012 }, 'post wet-paper': { most: 0.05 } },
  gl_compatibility: {},
};

const HARD_GLSL = hardGlslCases().filter(({ name }) => !/^tangled keywords [0-24]|7$/.test(name));
const MATERIALS = [...shippedCases(), ...termCases(), ...hostCases(), ...HARD_GLSL, ...godotCases(), ...OWN_MESHES];
const MATCHED = [...MATERIALS, ...nodeEngineCases(), ...postCases()].filter(
  ({ name }) => isChosen(name) && RENDERERS.some((renderer) => isDrawn(renderer, name)),
);
const RANDOM = [...randomGraphCases(3), ...randomGraphCases(1, 'post')].filter(({ name }) => isChosen(name));
const HAS_LEVEL = HAS_CORPUS && isChosen('demo') && isChosen('knight');
const hasEffects = ({ project }: EngineCase) => project.post?.length > 0;

/**
 * Unless `ONLY` asks for more, Forward+ leaves the keywords that read no depth to Unity's tests, and the other two draw
 * what their lights, skinning and effects do differently.
 */
function isDrawn(renderer: Renderer, name: string) {
  if (renderer === 'forward_plus')
    return Boolean(ONLY) || !/^\w+ (?!FRINGE|DEPTH_RIM|OUTLINE)[A-Z_]+ (on|off)$/.test(name);
  if (!ONLY)
    return /lamp|^(meter|plain|head turned|own mesh with hard edges|post (bloom|ink)|no effect|demo|knight|game|level)$/.test(
      name,
    );
  if (renderer === 'mobile' && /FRINGE|DEPTH_RIM/.test(name)) return true;
  if (/ (on|off|preset|as background)$/.test(name)) return false;
  return renderer === 'mobile' || !/^post (?!bloom)/.test(name);
}

/** The cases that fall under a loss which the export lists. They must still compile. */
function isLost(renderer: Renderer, one: EngineCase) {
  if (one.name === 'smooth cutout') return true;
  if (renderer === 'mobile') return /^post (in a layer|by role)/.test(one.name);
  const lost = /lamps with shadows|draw order|scene depth|skinned hard edges|own mesh with (bones|a morph)/;
  return renderer === 'gl_compatibility' && (hasEffects(one) || lost.test(one.name));
}

// The middle of the game's ball faces +Z, at z = 1. These are its linear colours, worked out from game.gd.
const TURNED_SUN = [1, decode(127.5), 0].map((channel) => channel * 0.8 * Math.cos(Math.PI / 3));
const grey = (value: number) => [value, value, value];
const METER_READINGS = {
  sun_in_front: grey(0.8),
  sun_turned: TURNED_SUN,
  in_shadow: grey(0),
  sun_on_other_layers: TURNED_SUN,
  lamp_alone: grey((1 - 1 / 16) ** 2),
  lamp_moved: grey((1 - 9 / 16) ** 2),
  many_far_lamps: grey((1 - 9 / 16) ** 2),
  ambient_color: [51, 102, 153].map(decode),
  // A cosine lobe keeps two thirds of a sky's slope.
  sky_light: [0.4, 0.4, 0.6],
  sky_turned: [0.2, 0.4, 0.4],
  // Just beside a box that is seen face on, where only a closed hull reaches.
  box_without_the_node: grey(0),
  box_with_the_node: [0, 1, 0],
  box_grown: [0, 1, 0],
  box_dressed_later: [0, 1, 0],
  box_without_the_node_again: grey(0),
};
const LEVEL_STEPS = ['level_by_day', 'level_by_torch', 'level_left_empty'];

describeEngine('the Godot export', () => {
  const references = new Map<string, Pixels>();
  const logs: Record<string, string[]> = {};
  let [folder, game] = [] as unknown as [string, GodotProject];

  beforeAll(async () => {
    folder = PICTURES ?? mkdtempSync(join(tmpdir(), 'celadon-godot-'));
    game = new GodotProject(join(folder, 'game'));
    game.write('project.godot', GAME_SETTINGS);
    game.add('game.gd', 'game.tscn', ...(HAS_LEVEL ? ['level.tscn'] : []));

    const link = await OpenExport.start('godot', game.folder);
    const jobs: Job[] = [];
    async function send(name: string, project: string, size: number[]) {
      const sent = await link.send(project, name, size);
      references.set(name, sent.picture);
      keep(`studio/${name}`, sent.picture);
      jobs.push({
        ...jobOf(name, `celadon/${sent.name}`, size),
        asOwnMeshes: OWN_MESHES.some((one) => one.name === name),
      });
    }
    try {
      for (const one of new Set([METER, OWN_MESHES[0], ...MATCHED, ...RANDOM]))
        await send(one.name, await writeCase(join(folder, 'cases'), one), CLOSE_UP);
      if (isChosen('demo')) await send('demo', join(ASSETS, 'demo/demo.celadon'), WHOLE);
      if (HAS_CORPUS && isChosen('knight')) await send('knight', writeCharacter(join(folder, 'knight')), CLOSE_UP);
    } finally {
      await link.studio.close();
    }
    jobs.push({ name: 'game', scene: 'res://game.tscn', size: [65, 65], steps: Object.keys(METER_READINGS) });
    if (HAS_LEVEL) jobs.push({ name: 'level', scene: 'res://level.tscn', size: [480, 270], steps: LEVEL_STEPS });

    logs.import = await game.import();
    const drawings = RENDERERS.map(async (renderer) => {
      const drawn = jobs.filter(({ name }) => isDrawn(renderer, name));
      logs[renderer] = await game.draw(renderer, drawn);
    });
    await Promise.all(drawings);
  }, 3_600_000);
  afterAll(() => void (PICTURES || rmSync(folder, { recursive: true, force: true })));

  const differenceIn = (renderer: Renderer, name: string) =>
    differenceOf(`${renderer}: ${name}`, game.picture(renderer, name), references.get(name)!);

  it('imports with a clean log', () => expect(logs.import).toEqual([]));

  it("writes only its own folders into a game, and leaves the game's settings", () => {
    const own = /^(\.godot|pictures|project\.godot|(game|level|draw)\..*)$/;
    expect(readdirSync(game.folder).filter((name) => !own.test(name))).toEqual(['celadon']);
    expect(readdirSync(join(game.folder, 'celadon/meter'))).not.toContain('project.godot');
    expect(readFileSync(join(game.folder, 'project.godot'), 'utf8')).toBe(GAME_SETTINGS);
  });

  describe.each(RENDERERS)('in %s', (renderer) => {
    const hasTargets = renderer !== 'gl_compatibility';
    const limit = hasTargets ? MOST_DIFFERENT : MOST_DIFFERENT_IN_COMPATIBILITY.closeUp;
    const wholeLimit = hasTargets ? MOST_DIFFERENT_WITH_SHADOWS : MOST_DIFFERENT_IN_COMPATIBILITY.whole;

    it('draws everything, random graphs too, with a clean log', () => expect(logs[renderer]).toEqual([]));

    for (const one of MATCHED.filter((one) => isDrawn(renderer, one.name) && !isLost(renderer, one))) {
      const { name, unlike, project } = one;
      const miss = KNOWN_MISSES[renderer][name];
      it(`draws ${name}${miss ? ', a known miss' : ''}`, () => {
        expect(differenceIn(renderer, name)).toBeLessThanOrEqual(
          miss?.most ?? ([project.sun, ...(project.lights ?? [])].some((light) => light?.shadows) ? wholeLimit : limit),
        );
        if (!unlike || !references.has(unlike) || !isDrawn(renderer, unlike)) return;
        const [off, on] = [unlike, name].map((which) => game.picture(renderer, which));
        const { pixels, share } = termAgreement(references.get(unlike)!, references.get(name)!, off, on);
        expect(pixels).toBeGreaterThan(100);
        expect(record(`${renderer}: ${name}, of its own pixels agree`, share)).toBeGreaterThan(miss?.agreeing ?? 0.8);
      });
    }

    it.runIf(isChosen('demo'))('draws the whole demo', () =>
      expect(differenceIn(renderer, 'demo')).toBeLessThanOrEqual(wholeLimit),
    );

    it.runIf(HAS_CORPUS && isChosen('knight'))(
      'draws a running character in a shader of its own (needs ../shared/corpus)',
      () => expect(differenceIn(renderer, 'knight')).toBeLessThanOrEqual(wholeLimit),
    );

    it.runIf(HAS_CORPUS && isChosen('knight'))(
      'keeps the picture opaque under a floor shadow (needs ../shared/corpus)',
      () => expect(game.picture(renderer, 'knight').alphaAt(500, 500)).toBe(255),
    );

    it.each(Object.entries(METER_READINGS))("follows a game's own lights and meshes: %s", (step, linear) =>
      expect(distance(game.picture(renderer, step).sample(), linear.map(encode))).toBeLessThanOrEqual(5),
    );

    it.runIf(HAS_LEVEL)("lights two exports by a game's level, with no node added (needs ../shared/corpus)", () => {
      const [day, torch, empty] = LEVEL_STEPS.map((step) => game.picture(renderer, step));
      for (const isLeft of [true, false]) {
        const figure = torch.where((color, x, y) => x < 240 === isLeft && distance(color, empty.at(x, y)) > TOLERANCE);
        const mean = (picture: Pixels, channel: number) =>
          figure.reduce((sum, [x, y]) => sum + picture.at(x, y)[channel], 0) / figure.length;
        expect(figure.length).toBeGreaterThan(3000);
        // The sun is white, and the torch has no blue.
        expect(mean(day, 2)).toBeGreaterThan(mean(torch, 2) + 10);
        expect(mean(torch, 0) - mean(torch, 2)).toBeGreaterThan(mean(day, 0) - mean(day, 2) + 10);
      }
    });
  });
});
