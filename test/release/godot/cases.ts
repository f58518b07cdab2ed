// What only Godot's export needs to be tried on.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { BoxGeometry } from 'three';
import type { EngineCase } from '../../support/engine-cases';
import { quad, sphere, turnAbout, type MeshSpec } from '../../support/models';
import { solidPng } from '../../support/pixels';
import { CORPUS, projectText, shaderOf } from '../../support/workspace';

const own = (name: string, code: string, meshes: MeshSpec[], more = {}): EngineCase => ({
  name,
  meshes,
  files: { 'own.glsl': code },
  project: { defaultLook: { shader: './own.glsl' }, ...more },
});
const ball = (more = {}): MeshSpec => ({
  name: 'Ball',
  geometry: sphere(64),
  material: { color: [1, 1, 1, 1] },
  ...more,
});
const wall: MeshSpec = { name: 'Wall', geometry: quad(1.6, 4), position: [0.5, 0, 0.3] };
const onBall = (inputs = {}) => ({
  defaultLook: { shader: 'standard' },
  materials: [{ name: 'Ball', shader: './own.glsl', inputs }],
});

/** Plain diffuse light, whose values are easy to work out. */
export const METER = own(
  'meter',
  `vec3 diffuse(Surface s, Light light) {
    return light.color * max(dot(s.normal, light.direction), 0.0) * light.attenuation * light.shadow;
  }
  vec4 shade(Surface s) {
    vec3 sum = ambientLight(s) + diffuse(s, mainLight(s));
    for (int index = 0; index < additionalLightCount(); index++) sum += diffuse(s, additionalLight(index, s));
    return vec4(sum, 1.0);
  }`,
  [ball()],
);

const STRIPED = `Hull hull(Vertex v) { return Hull(0.3, false); }
  vec4 shadeHull(Surface s) { return vec4(0.0, 1.0, 0.0, 1.0); }
  ${shaderOf('0.4 + 0.2 * sin(6.0 * s.restPosition) + 0.2 * s.restNormal')}`;
const box = (more = {}) =>
  ball({ geometry: new BoxGeometry(0.8, 0.8, 0.8), rotation: turnAbout([0.6, 0.8, 0], 40), ...more });

/** They are drawn without the data that Celadon's models carry. */
export const OWN_MESHES = [
  own('own mesh with hard edges', STRIPED, [box()]),
  own('own mesh with bones', STRIPED, [box({ bone: { degrees: 25, moves: (_: number, y: number) => y > 0 } })]),
  own('own mesh with a morph', STRIPED, [box({ morph: (x: number, y: number) => [-0.6 * x * (y + 0.4), 0, 0] })]),
];

/** A uniform for each name that our own includes give to a number, a vector or a struct's field. */
function hostNamesShader() {
  const files = ['shared/targets/godot/files/host.gdshaderinc', 'shared/targets/godot/files/surface.gdshaderinc'];
  const code = [...files, 'shared/shader/glsl/formulas.glsl'].map((file) => readFileSync(file, 'utf8')).join();
  const names = [...new Set([...code.match(/(?<=(?:float|int|vec\d|mat\d) )[a-z]+(?=[ ,;)])/g)!, '_color', '_at'])];
  const declarations = names.map((name) => `uniform float ${name}; // @param default=${(1 / names.length).toFixed(4)}`);
  const lit = '(ambientLight(s) + skyLight(s.normal, 0.5) + max(dot(s.normal, mainLight(s).direction), 0.0))';
  return shaderOf(`s.albedo * 0.5 * ${lit} * (${names.join(' + ')})`, declarations.join('\n'));
}

/** Where Godot goes a way of its own. */
export function godotCases(): EngineCase[] {
  const depthGap = 'vec3(clamp(sceneDepth(s.screenUv) - s.depth, 0.0, 1.0), 0.2, 0.5)';
  const behindRim = 'vec3(smoothstep(0.1, 0.6, sceneDepth(s.screenUv + vec2(0.0, 0.1)) - s.depth), s.uv)';
  const sides = `#pragma state cull=none\n${shaderOf('s.normal * 0.5 + 0.5')}`;
  const tinted = `uniform Ramp tones; // @param default="smooth #203 0, #f80 0.4, #ffe 1"
    uniform sampler2D paper; // @param default=colours.png tiling=2,1
    uniform vec3 layers; // @param color default=#80ffc0
    vec4 post(vec2 uv) {
      vec3 color = sampleRamp(tones, sceneColor(uv).r, 0.0) * layers + 0.2 * sampleSlot(paper, uv).rgb;
      return vec4(color + 0.1 * scenePoint(uv).position * float(!scenePoint(uv).isSky), 1.0);
    }`;
  const grey = { file: 'grey.png' };
  return [
    own('scene depth', `#pragma state depthWrite=off\n${shaderOf(depthGap)}`, [ball(), wall], onBall()),
    own('names of the host', hostNamesShader(), [ball()], onBall({ normalMap: { file: 'bumps.png' } })),
    own('名前 in any script', shaderOf('s.albedo'), [
      ball({ name: '顔', material: { albedo: solidPng([40, 90, 200]) } }),
    ]),
    own('own depth', shaderOf(behindRim), [ball()]),
    // The effect mixes each pixel's samples before the balls are drawn, so their edges show what stood in for them.
    own(
      'own depth under an early effect',
      shaderOf('vec3(0.02, 0.03, 0.04) + 0.01 * step(s.depth + 1.0, sceneDepth(s.screenUv + 0.02))'),
      Array.from({ length: 16 }, (_, at) =>
        ball({
          name: `Ball ${at}`,
          position: [(at % 4) * 0.5 - 0.75, (at >> 2) * 0.5 - 0.75, 0],
          scale: [0.2, 0.2, 0.2],
        }),
      ),
      { post: [{ id: 'fog', shader: 'fog', values: { opacity: 0 } }] },
    ),
    ...Object.entries({ ink: { width: 8 }, fog: { start: 0.6, depth: 0.8 } }).map(([shader, values]) =>
      own(`rimmed character under ${shader}`, shaderOf('s.albedo'), [ball(), wall], {
        defaultLook: {
          shader: 'character',
          values: { DEPTH_RIM: true, rimWidth: 14 },
          inputs: { baseColor: '#c06040' },
        },
        post: [{ id: 'early', shader, values }],
      }),
    ),
    own('early effect seen through glass', shaderOf('sceneColor(s.screenUv + 0.05).rgb'), [ball(), wall], {
      ...onBall(),
      post: [{ id: 'early', shader: 'posterize', placement: 'beforeTransparent', values: { levels: 1 } }],
    }),
    own('both sides mirrored', sides, [{ ...wall, scale: [-1, 1, 1] }]),
    own('shadow of glass', shaderOf('s.albedo'), [ball({ position: [-0.4, 0, 1.5], scale: [0.4, 0.4, 0.4] }), wall], {
      ...onBall({ alphaMode: 'blend', opacity: 0.7 }),
      sun: { shadows: true, direction: [-0.6, 0.3, 0.8] },
    }),
    ...lampCases(),
    own('sky shown', shaderOf('s.albedo'), [ball()], {
      environment: { sky: 'panorama', panorama: 'panorama.png', rotation: 70 },
    }),
    {
      ...own('grey colour map', shaderOf('s.albedo'), [ball()], onBall({ albedoMap: grey })),
      files: { 'own.glsl': shaderOf('s.albedo'), 'grey.png': greyPng() },
    },
    own('post of its own', `#include <celadon/ramp.glsl>\n${tinted}`, [ball()], {
      defaultLook: { shader: 'standard' },
      post: [{ id: 'own', shader: './own.glsl' }],
    }),
    own('post in a layer', 'vec4 post(vec2 uv) { return sceneColor(uv).brga; }', [ball(), wall], {
      defaultLook: { shader: 'standard', role: 'background', inputs: { baseColor: '#c08040' } },
      materials: [{ name: 'Ball', shader: 'standard', inputs: { baseColor: '#c08040' } }],
      post: [{ id: 'own', shader: './own.glsl', layers: 'foreground' }],
    }),
  ];
}

/** Shadows from each kind of lamp, of which the first stands in a box, and a lamp that keeps to the background. */
function lampCases(): EngineCase[] {
  const meshes: MeshSpec[] = [
    ball({ scale: [0.3, 0.3, 0.3], position: [0, 0, 0.6] }),
    { name: 'Wall', geometry: quad(5), position: [0, 0, -0.3] },
    { name: 'Lantern', geometry: new BoxGeometry(0.1, 0.1, 0.1), position: [-0.7, 0.4, 1.9] },
  ];
  const lamps = [
    { id: 'point', position: [-0.7, 0.4, 1.9], color: '#ff0000', range: 6 },
    { id: 'spot', type: 'spot', position: [0.9, 0.5, 2], direction: [0.4, 0.2, 1], color: '#00ff00', range: 6 },
    { id: 'far', type: 'directional', direction: [0, -0.6, 1], color: '#0000ff' },
  ];
  const lit = (name: string, sunShadows: boolean, more: object, unlike?: string): EngineCase => ({
    ...own(name, METER.files!['own.glsl'] as string, meshes, {
      sun: { intensity: 0.1, shadows: sunShadows, direction: [0, 0.6, 1] },
      environment: { ambientIntensity: 0.05 },
      lights: lamps.slice(0, sunShadows ? 3 : 2).map((lamp) => ({ ...lamp, ...more })),
      materials: [{ name: 'Wall', shader: './own.glsl', role: 'background' }],
    }),
    unlike,
  });
  return [
    lit('three lamps', true, {}),
    lit('three lamps with shadows', true, { shadows: true }, 'three lamps'),
    lit('two lamps with shadows', false, { shadows: true }),
    lit('three lamps behind', true, { layers: 'background' }, 'three lamps'),
  ];
}

/** With one channel, which Godot keeps in a format of its own. */
const greyPng = () => PNG.sync.write(PNG.sync.read(solidPng([128, 128, 128])), { colorType: 0 });

/** A shader that no built-in resembles: dots in the half shade that stick to the skin, a rim, and an inked hull. */
const POSTER = `// A printed poster: flat inks, with dots in the half shade.
#include <celadon/step.glsl>

// @group "Print"
/// Dots across the model.
uniform float dots; // @param default=14 range=2..60
uniform vec3 shadeInk; // @param color default=#6a5a9c
#pragma keyword RIM default=on

Hull hull(Vertex v) { return Hull(1.5, true); }
vec4 shadeHull(Surface s) { return vec4(shadeInk * 0.1, 1.0); }

vec4 shade(Surface s) {
  Light sun = mainLight(s);
  float lit = max(dot(s.normal, sun.direction), 0.0) * crispShadow(sun.shadow, 0.3);
  float dotted = length(fract(s.restPosition * dots / modelRadius()) - 0.5);
  vec3 light = mix(shadeInk, sun.color, softStep(0.1 + 0.4 * dotted, lit, 0.0)) + 0.3 * ambientLight(s);
  for (int index = 0; index < additionalLightCount(); index++) {
    Light lamp = additionalLight(index, s);
    light += lamp.color * softStep(0.15, dot(s.normal, lamp.direction) * lamp.attenuation, 0.05);
  }
#ifdef RIM
  light += 0.25 * softStep(0.75, 1.0 - dot(s.normal, s.view), 0.0);
#endif
  return vec4(s.albedo * light, s.alpha);
}
`;

/** A corpus character in mid-stride, in that shader. Gives the project's path. */
export function writeCharacter(folder: string) {
  mkdirSync(folder, { recursive: true });
  copyFileSync(join(CORPUS, 'models/stylised/Knight.glb'), join(folder, 'Knight.glb'));
  writeFileSync(join(folder, 'poster.glsl'), POSTER);
  const project = {
    models: [{ id: 'knight', file: 'Knight.glb', clip: 'Running_A' }],
    defaultLook: { shader: './poster.glsl' },
    camera: { position: [1.8, 1.9, 4.4], target: [0, 1.15, 0], fov: 35 },
    environment: { color: '#7f93a8', floorShadow: true },
    time: 0.31,
  };
  writeFileSync(join(folder, 'knight.celadon'), projectText(project));
  return join(folder, 'knight.celadon');
}
