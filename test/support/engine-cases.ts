// The small scenes that every engine's export is compared on. What ships is found by listing it.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { BoxGeometry, BufferAttribute } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { parsePreset, presetOnSphere } from '#shared/document/preset';
import { serializeGraph } from '#shared/graph/graph-file';
import { HARD_SHADERS, TANGLED_KEYWORDS } from './engine-shaders';
import { GRAPH_FOLDER, wellTypedGraphs } from './graphs';
import { headCases } from './head-cases';
import { hullOf } from './hulls';
import { cubeText } from './luts';
import { quad, sphere, turnAbout, writeModel, type MeshSpec } from './models';
import { paintPng } from './pixels';
import { poseCases } from './pose-cases';
import { towards } from './scenes';
import { ASSETS, readShipped, SHIPPED } from './shaders';
import { mtoon, writeVrm } from './vrm-files';
import { projectText, shaderOf } from './workspace';

export interface EngineCase {
  /** Unique, and fit for a folder's name. */
  name: string;
  meshes: MeshSpec[];
  /** In place of `meshes`. */
  glb?: () => Promise<Uint8Array>;
  /** As glTF's JSON, for every mesh. */
  material?: object;
  /** Beside the project, as well as `IMAGES`. */
  files?: Record<string, string | Uint8Array>;
  /** Over a close-up without cast shadows. `materials` are the model's, and `model` has its other fields. */
  project: any;
  /** The name of the case that is the same but for one term. */
  unlike?: string;
}

/** Over this many 255ths, a pixel differs. */
export const TOLERANCE = 12;

const wave = (at: number, turns = 1) => 127.5 + 127.5 * Math.sin((at / 64) * turns * 2 * Math.PI);
// No flip or turn of any of them looks the same.
const IMAGES = {
  'colours.png': paintPng(64, 64, (x, y) => [wave(x), wave(y + 9), wave(x + 2 * y)]),
  'bumps.png': paintPng(64, 64, (x, y) => [64 + wave(x, 4) / 2, 64 + wave(y + 3, 3) / 2, 230]),
  'patches.png': paintPng(64, 64, (x, y) => Array(3).fill((wave(x, 3) + wave(y + 5, 2)) / 2)),
  'panorama.png': paintPng(128, 64, (x, y) => [wave(x / 2), 255 - 3 * y, wave(x / 2 + 20)]),
};
const image = (file: keyof typeof IMAGES, more = {}) => ({ file, ...more });

const BALL: MeshSpec = { name: 'Ball', geometry: sphere(64), material: { color: [0.7, 0.35, 0.25, 1] } };
const CUBE: MeshSpec = { ...BALL, geometry: new BoxGeometry(1.2, 1.2, 1.2), rotation: turnAbout([0.6, 0.8, 0], 40) };
const WALL: MeshSpec = {
  name: 'Wall',
  geometry: quad(1.6, 4),
  position: [0.5, 0, -1.2],
  material: { color: [0.2, 0.5, 0.8, 1] },
};
const CLOSE_UP = {
  camera: { position: [0.5, 0.7, 3.9], target: [0, 0, 0], fov: 32 },
  sun: { direction: towards(-60, 30), color: '#fff0dc', shadows: false },
  environment: { color: '#2b3037', ambientIntensity: 0.25 },
};
const LAMPS = [
  { id: 'point', position: [1.6, -0.6, 1.4], color: '#40a0ff', range: 4 },
  { id: 'spot', type: 'spot', position: [0.6, 2.4, 1.6], direction: [0.2, 0.8, 0.55], color: '#60ff80', coneAngle: 24 },
  { id: 'far', type: 'directional', direction: [0.9, 0.1, -0.2], color: '#ff6040', intensity: 0.6 },
];

const FRINGED: MeshSpec[] = [
  { ...BALL, name: 'Head' },
  {
    name: 'Fringe',
    geometry: quad(0.7, 0.3),
    position: [0, 0.4, 1.1],
    material: { name: 'Fringe', color: [0.1, 0.2, 0.5, 1] },
  },
  { name: 'Brow', geometry: quad(0.3, 0.1), position: [0, 0.35, 1], material: { name: 'Brow' } },
];

/** What a shipped keyword needs in order to show. With a `wearer`, only that material has it. */
const SETTINGS: Record<
  string,
  { values?: object; inputs?: object; sun?: object; meshes?: MeshSpec[]; time?: number; wearer?: string }
> = {
  CAST_SHADOW: { sun: { shadows: true }, meshes: [BALL, { geometry: quad(0.6), position: [-1.3, 0.8, 1.2] }] },
  CORE_SHADOW: { sun: { direction: towards(-140, 10) }, values: { coreSize: 0.15, HALO: false } },
  HALO: { sun: { direction: towards(-165, 5) } },
  SIDE_SHINE: { sun: { direction: towards(-85, 20) } },
  OCCLUSION: { inputs: { occlusionMap: image('patches.png'), cleanOcclusion: false } },
  OUTLINE: { values: { outlineWidth: 5, outlineColor: '#f0e020' } },
  SECOND_SHADE: { sun: { direction: towards(-140, 10) }, values: { secondColor: '#a0a0ff' } },
  WARM_EDGE: { values: { warmColor: '#ffff80', warmStrength: 1, warmWidth: 0.4 } },
  // The sheet shades the top of the face, from beyond the head.
  FACE: {
    sun: { shadows: true },
    meshes: [
      { ...BALL, name: 'Head' },
      { geometry: quad(1), position: [-3, 2.6, 1.9] },
    ],
  },
  FACE_ONLY: { values: { FACE: true }, inputs: { baseColor: '#80a0ff' } },
  FRINGE_SHADOW: { meshes: FRINGED, values: { fringeDrop: 0.1 } },
  THROUGH_FRINGE: { meshes: FRINGED, wearer: 'Brow', inputs: { baseColor: '#ffff00' } },
  EYE_WHITES: { inputs: { baseColor: '#ffffff' } },
  CATCHLIGHT: { values: { catchlightSize: 0.4, irises: [4, 3] } },
  DEPTH_RIM: { values: { rimWidth: 12, rimStrength: 0.3 } },
  VERTEX_CONTROLS: { values: { thresholdChannel: 'g' } },
  REFLECTION: { values: { reflectionStrength: 0.8 } },
  PARAMETRIC_RIM: { values: { parametricRimFresnelPowerFactor: 2 } },
  HULL_OUTLINE: {
    values: { outlineWidthFactor: 0.02, outlineColorFactor: '#f0e020', outlineLightingMixFactor: 0.5 },
  },
  UV_ANIMATION: {
    values: { uvAnimationScrollXSpeedFactor: 0.3, uvAnimationRotationSpeedFactor: 1 },
    inputs: { albedoMap: image('colours.png') },
    time: 0.7,
  },
  // The nearer sheet comes first in the mesh.
  WRITES_DEPTH: {
    inputs: { albedoMap: image('colours.png'), alphaMode: 'blend' },
    meshes: [{ ...BALL, geometry: mergeGeometries([quad(1).translate(0, 0, 0.3), quad(1.6).rotateZ(2)]) }],
  },
};

const shipped = (folder: string) => SHIPPED.filter((name) => name.startsWith(`shaders/${folder}/`));
const ball = (name: string, look: object, project = {}, meshes = [BALL]): EngineCase => ({
  name,
  meshes,
  project: { defaultLook: look, ...project },
});
const own = (name: string, code: string, look = {}, project = {}, meshes = [BALL]): EngineCase => ({
  ...ball(name, { shader: './own.glsl', ...look }, project, meshes),
  files: { 'own.glsl': code },
});
const keywordsOf = (file: string) => readShipped(file).parameters.filter(({ kind }) => kind === 'keyword');
const pair = (off: EngineCase, on: EngineCase) => [off, { ...on, unlike: off.name }];

const embedded = (file: keyof typeof IMAGES, more = {}) => ({ index: IMAGES[file], ...more });
const AVATAR: EngineCase = {
  ...ball("mtoon with a model's own maps", { shader: 'mtoon' }, { time: 0.7 }),
  material: mtoon(
    [0.7, 0.5, 0.4],
    {
      shadeColorFactor: [0.6, 0.6, 0.8],
      shadeMultiplyTexture: embedded('colours.png'),
      shadingShiftTexture: embedded('patches.png', { scale: -0.5 }),
      shadingToonyFactor: 0.7,
      matcapTexture: embedded('colours.png'),
      matcapFactor: [0.3, 0.3, 0.3],
      rimMultiplyTexture: embedded('patches.png'),
      outlineWidthMode: 'worldCoordinates',
      outlineWidthFactor: 0.08,
      outlineWidthMultiplyTexture: embedded('colours.png'),
      outlineColorFactor: [1, 1, 0.2],
      uvAnimationScrollYSpeedFactor: 0.2,
      uvAnimationMaskTexture: embedded('colours.png'),
    },
    { baseColorTexture: embedded('patches.png') },
  ),
};

/** Every shipped material in both roles and under lamps, every material graph, and every preset. */
export function shippedCases(): EngineCase[] {
  const materials = shipped('materials').flatMap((file) => {
    const shader = basename(file, '.glsl');
    return [
      ball(shader, { shader }),
      ball(`${shader} as background`, { shader, role: 'background' }),
      ball(`${shader} under lamps`, { shader }, { lights: LAMPS, environment: { sky: 'gradient', hideSky: true } }),
    ];
  });
  const graphs = SHIPPED.filter((file) => file.startsWith('graphs/'))
    .filter((file) => (JSON.parse(readFileSync(join(ASSETS, file), 'utf8')).kind ?? 'material') === 'material')
    .map((file) => ball(`${basename(file, '.graph.json')} graph`, { shader: join(ASSETS, file) }));
  const presets = readdirSync(join(ASSETS, 'presets')).map((file) => {
    const path = join(ASSETS, 'presets', file);
    const { defaultLook, globals } = presetOnSphere(parsePreset(readFileSync(path, 'utf8'), path));
    return ball(`${basename(file, '.preset.json')} preset`, defaultLook, { globals });
  });
  return [...materials, AVATAR, ...graphs, ...presets];
}

/** Each keyword of each shipped material, off and on. Only `CAST_SHADOW` has the sun's shadows. */
export function termCases(): EngineCase[] {
  return shipped('materials').flatMap((file) =>
    keywordsOf(file).flatMap(({ name }) => {
      const [shader, { values, inputs, sun, meshes, time, wearer }] = [basename(file, '.glsl'), SETTINGS[name] ?? {}];
      const [off, on] = [false, true].map((isOn) => {
        const look = { shader, inputs, values: { ...values, [name]: isOn } };
        const materials = wearer && [{ name: wearer, ...look }];
        return ball(
          `${shader} ${name} ${isOn ? 'on' : 'off'}`,
          wearer ? { shader } : look,
          { sun, time, materials },
          meshes,
        );
      });
      return pair(off, on);
    }),
  );
}

/** What the host gives to any shader, one thing at a time. */
export function hostCases(): EngineCase[] {
  const standard = (name: string, inputs: object, project = {}, meshes = [BALL], unlike = 'plain'): EngineCase => ({
    ...ball(name, { shader: 'standard', inputs }, project, meshes),
    unlike,
  });
  const inFront = (name: string, look: object, code = ''): EngineCase => ({
    name,
    meshes: [BALL, WALL],
    files: { 'own.glsl': code },
    project: {
      defaultLook: { shader: 'standard' },
      materials: [{ name: 'Ball', shader: code ? './own.glsl' : 'standard', ...look }],
    },
    unlike: 'before a wall',
  });
  const blended = (blend: string) =>
    `#pragma state blend=${blend}\nvec4 shade(Surface s) { return vec4(s.albedo, 0.6); }`;
  const painted = sphere(64);
  painted.setAttribute('color', new BufferAttribute(painted.attributes.normal.array.map(Math.abs) as Float32Array, 3));
  const twoSets = sphere(64);
  twoSets.setAttribute('uv1', new BufferAttribute(twoSets.attributes.uv.array.map((at) => 2 * at) as Float32Array, 2));
  const withTangents = sphere(64);
  withTangents.computeTangents();
  withTangents.attributes.tangent.array.forEach(
    (_, at, all) => at % 4 === 0 && !all[at] && !all[at + 2] && (all[at] = 1),
  );
  const shelled = mergeGeometries([hullOf(BALL.geometry, 0.06), BALL.geometry]);
  const outlined = { values: { OUTLINE: true, outlineWidth: 6, outlineColor: '#f0e020' } };
  const sky = {
    environment: { sky: 'panorama', panorama: 'panorama.png', hideSky: true, rotation: 40, ambientIntensity: 1 },
  };
  const glass = (name: string, x: number, drawOrder: number) => ({
    name,
    shader: 'standard',
    inputs: { alphaMode: 'blend', opacity: 0.8, drawOrder, baseColor: x > 0 ? '#2060ff' : '#ff3020' },
  });
  const panes = [-0.3, 0.3].map((x): MeshSpec => ({ name: `Pane ${x}`, geometry: quad(1.3), position: [x, 0, x] }));

  return [
    ...headCases(),
    ball('plain', { shader: 'standard' }),
    standard('albedo map', { albedoMap: image('colours.png', { tiling: [2, 1], rotation: 25, offset: [0.2, 0.1] }) }),
    standard('second UV set', { albedoMap: image('colours.png', { uvSet: 1 }) }, {}, [{ ...BALL, geometry: twoSets }]),
    standard('normal map', { normalMap: image('bumps.png') }),
    standard('normal map with tangents', { normalMap: image('bumps.png') }, {}, [{ ...BALL, geometry: withTangents }]),
    own(
      'DirectX normal map, beside a uniform of the same name',
      shaderOf('flipNormalGreen ? vec3(0.0) : s.normal * 0.5 + 0.5', 'uniform bool flipNormalGreen;'),
      { inputs: { normalMap: image('bumps.png'), flipNormalGreen: true } },
    ),
    standard('occlusion map', { occlusionMap: image('patches.png') }),
    standard('emission map', { emissionMap: image('colours.png'), emissionColor: '#80ffff', emissionStrength: 1.5 }),
    standard('roughness and metalness', { roughnessMetalnessMap: image('colours.png'), roughness: 1, metalness: 1 }),
    standard('vertex colours', {}, {}, [{ ...BALL, geometry: painted }]),
    ...LAMPS.map((lamp) => standard(`${lamp.id} lamp`, {}, { lights: [{ ...lamp, intensity: 2 }] })),
    ...[undefined, { castsShadows: false }, { receivesShadows: false }].map((off) =>
      standard(
        off ? `${Object.keys(off)} off` : 'in a shadow',
        {},
        { sun: { shadows: true }, model: { objects: ['Ball', 'Mesh 1'].map((name) => ({ name, ...off })) } },
        [BALL, { geometry: quad(0.6), position: [-1.3, 0.8, 1.2] }],
        off ? 'in a shadow' : 'plain',
      ),
    ),
    ball(
      'bright lamps',
      { shader: 'toon' },
      { lights: LAMPS.map((lamp) => ({ ...lamp, intensity: 4 })), globals: { flatLamps: false } },
    ),
    standard('sky light', { metalness: 1, roughness: 0.2 }, sky),
    standard('orthographic', {}, { camera: { ...CLOSE_UP.camera, orthographic: true } }),
    standard('skinned', {}, {}, [
      { ...BALL, geometry: sphere(64).scale(0.6, 1, 0.6), bone: { degrees: 25, moves: (_, y) => y > 0.2 } },
    ]),
    standard('morphed', {}, {}, [{ ...BALL, morph: (x, y) => [-0.4 * x * (y + 1), 0, 0] }]),
    ...poseCases(),
    standard('mirrored', { normalMap: image('bumps.png') }, {}, [
      { ...BALL, geometry: withTangents, scale: [-1, 0.7, 1] },
    ]),
    { ...own('sky colour', shaderOf('skyColor(s.normal)'), {}, sky), unlike: 'plain' },
    {
      ...own(
        'cube map',
        shaderOf('texture(cube, s.normal).rgb', 'uniform samplerCube cube; // @param default=panorama.png'),
      ),
      unlike: 'plain',
    },
    { ...ball('matcap', { values: { matcap: image('colours.png'), matcapBlend: 'replace' } }), unlike: 'plain' },
    ball('hull on skinned hard edges', outlined, {}, [{ ...CUBE, bone: { degrees: 15, moves: (_, y) => y > 0 } }]),
    ball('modelled hull', { values: { OUTLINE: true } }, {}, [
      { ...BALL, geometry: shelled, material: { ...BALL.material, doubleSided: true } },
    ]),
    ...pair(ball('hard edges', {}, {}, [CUBE]), ball('hull on hard edges', outlined, {}, [CUBE])),
    ...pair(
      ...([0, 1.3].map((time) =>
        own(
          `displaced at ${time}`,
          shaderOf(
            's.albedo * s.uv.y',
            'vec3 displace(Vertex v) { return v.normal * 0.1 * sin(5.0 * v.position.x + v.position.y + time); }',
          ),
          {},
          { time },
        ),
      ) as [EngineCase, EngineCase]),
    ),
    ball('before a wall', { shader: 'standard' }, {}, [BALL, WALL]),
    inFront('cutout', { inputs: { alphaMode: 'cutout', opacityMap: image('patches.png'), doubleSided: true } }),
    inFront('smooth cutout', {
      inputs: { alphaMode: 'cutout', smoothCutout: true, opacityMap: image('patches.png'), doubleSided: true },
    }),
    inFront(
      'discard',
      {},
      'vec4 shade(Surface s) { if (fract(s.uv.y * 3.0) < 0.4) discard; return vec4(s.albedo, 1.0); }',
    ),
    ...['alpha', 'additive', 'multiply'].map((blend) => inFront(`blend ${blend}`, {}, blended(blend))),
    inFront('back faces', {}, `#pragma state cull=front\n${shaderOf('s.normal * 0.5 + 0.5')}`),
    inFront(
      'refraction',
      {},
      `#pragma state reach=10%\n${shaderOf('sceneColor(s.screenUv + 0.05 * s.normal.xy).rgb * 0.8')}`,
    ),
    ...pair(
      ...([0, 2].map((order) =>
        ball(`draw order ${order}`, {}, { materials: [glass('Pane -0.3', -1, order), glass('Pane 0.3', 1, 1)] }, panes),
      ) as [EngineCase, EngineCase]),
    ),
    ...pair(
      ...([0, 0.1].map((depthOffset) =>
        ball(
          `depth offset ${depthOffset}`,
          { shader: 'standard' },
          { materials: [{ name: 'Wall', shader: 'standard', inputs: { depthOffset } }] },
          [BALL, { ...WALL, geometry: quad(1.2), position: [0, 0, 0.85] }],
        ),
      ) as [EngineCase, EngineCase]),
    ),
  ];
}

/** `corners` has matrices that are not square. */
export function hardGlslCases(): EngineCase[] {
  const tangled = Array.from({ length: 8 }, (_, bits) => {
    const values = { A: Boolean(bits & 1), B: Boolean(bits & 2), C: Boolean(bits & 4) };
    return own(`tangled keywords ${bits}`, TANGLED_KEYWORDS, { values });
  });
  const turned = [{ ...BALL, rotation: turnAbout([0, 0.6, 0.8], 30) }];
  return [
    ...Object.entries(HARD_SHADERS).map(([name, code]) => own(name, code, {}, { time: 0.7 }, turned)),
    ...tangled,
  ];
}

/** They may divide by zero and the like, where no two GPUs agree. So they must compile, but need not match. */
export function randomGraphCases(count: number, kind: 'material' | 'post' = 'material'): EngineCase[] {
  return fc.sample(wellTypedGraphs(kind, 25), { seed: 14, numRuns: count }).map((graph, index) => {
    const shader = './own.graph.json';
    return {
      ...ball(
        `random ${kind} graph ${index}`,
        kind === 'post' ? {} : { shader },
        kind === 'post' ? { post: [{ id: 'own', shader }] } : {},
      ),
      files: { 'own.graph.json': serializeGraph(graph, '/own.graph.json', GRAPH_FOLDER) },
    };
  });
}

/** What a shipped effect needs in order to show. */
const POST_SETTINGS: Record<string, object> = {
  grade: { exposure: -0.5, warmth: 0.3, rollOff: 0.5, lut: { file: 'look.cube' } },
  fog: { start: 0.8, depth: 0.8 },
  ink: { width: 4, wobble: 0.5 },
  bloom: { overSun: 0.3 },
  'night-sky': { moon: [-160, -10] },
  'depth-of-field': { focus: 0.8, blur: 3 },
  'contact-shading': { size: 12, threshold: 0.06, shade: '#504070' },
};
const LOOK_CUBE = cubeText(12, (red, green, blue) => [green * green, blue, 0.9 - 0.5 * red], [-0.1, 1.2]);

/** Every shipped post effect, and each of its keywords flipped. */
export function postCases(): EngineCase[] {
  const look = { shader: 'standard', inputs: { emissionMap: image('patches.png'), emissionColor: '#806040' } };
  const touching: MeshSpec = { ...WALL, position: [0.5, 0, 0] };
  const withEffect = (name: string, post: object[]) => ({
    ...ball(name, look, { post, sun: { intensity: 2 } }, [CUBE, name.includes('contact') ? touching : WALL]),
    files: { 'look.cube': LOOK_CUBE },
  });
  const effects = shipped('post').flatMap((file) => {
    const shader = basename(file, '.glsl');
    const flipped = keywordsOf(file).map(({ name, default: isOn }) => ({
      ...withEffect(`post ${shader} ${name} flipped`, [{ id: 'effect', shader, values: { [name]: !isOn } }]),
      unlike: `post ${shader}`,
    }));
    const unlike = shader.includes('contact') ? 'no effect, in contact' : 'no effect';
    return [
      { ...withEffect(`post ${shader}`, [{ id: 'effect', shader, values: POST_SETTINGS[shader] }]), unlike },
      ...flipped,
    ];
  });
  return [withEffect('no effect', []), withEffect('no effect, in contact', []), ...effects, roleAndInkCase()];
}

/** Twelve tiles, with each role, Ink inside and three ink weights, which an effect shows as red, green and blue. */
function roleAndInkCase(): EngineCase {
  const tiles = Array.from({ length: 12 }, (_, at) => ({ name: `Tile ${at}`, column: at % 4, row: at >> 2 }));
  const show =
    'vec4 post(vec2 uv) { ScenePoint at = scenePoint(uv); return vec4(at.isForeground, at.inkInside, at.inkWeight, 1); }';
  return {
    name: 'post by role and ink',
    meshes: tiles.map(({ name, column, row }) => ({
      name,
      geometry: quad(0.9, 1),
      position: [0.9 * (column - 1.5), row - 1, 0],
    })),
    files: { 'own.glsl': show },
    project: {
      materials: tiles.map(({ name, column, row }) => ({
        name,
        shader: 'standard',
        role: column & 1 ? 'foreground' : 'background',
        inputs: { inkInside: column > 1, inkWeight: row / 2 },
      })),
      post: [{ id: 'own', shader: './own.glsl' }],
    },
  };
}

/** Writes a case into a folder of its own name, and gives its project's path. */
export async function writeCase(parent: string, { name, meshes, glb, material, files, project }: EngineCase) {
  const folder = join(parent, name);
  mkdirSync(folder, { recursive: true });
  for (const [file, contents] of Object.entries({ ...IMAGES, ...files })) writeFileSync(join(folder, file), contents);
  const model = join(folder, 'model.glb');
  if (glb) writeFileSync(model, await glb());
  else
    await (material
      ? writeVrm(
          model,
          meshes.map((mesh) => ({ ...mesh, material })),
        )
      : writeModel(model, meshes));
  const contents = {
    ...CLOSE_UP,
    ...project,
    sun: { ...CLOSE_UP.sun, ...project.sun },
    models: [{ id: 'model', file: 'model.glb', materials: project.materials, ...project.model }],
    model: undefined,
    materials: undefined,
  };
  writeFileSync(join(folder, 'scene.celadon'), projectText(contents));
  return join(folder, 'scene.celadon');
}
