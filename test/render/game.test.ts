import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { encode as encodePng } from 'fast-png';
import type { Page } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { celadon } from '../support/command-line';
import { CHROMIUM, openChromium } from '../support/example-page';
import { quad, writeModel } from '../support/models';
import { distance, encode, paintPng } from '../support/pixels';
import { projectText, shaderOf } from '../support/workspace';

const [RED, GREEN, SKY, WHITE] = [
  [0.5, 0, 0],
  [0, 0.5, 0],
  [0, 0, 0.5],
  [1, 1, 1],
];
const over = (top: number[], below: number[]) => top.map((value, channel) => (value + below[channel]) / 2);
const onScreen = (colors: number[][]) => colors.map((color) => color.map(encode));

function expectColors(found: number[][], expected: number[][], tolerance = 0.004) {
  const snapped = found.map((color, at) => (distance(color, expected[at]) <= tolerance ? expected[at] : color));
  expect(snapped).toEqual(expected);
}

async function exportBundle(folder: string) {
  const files = {
    'flat.glsl': shaderOf('s.albedo * mix(0.25, 1.0, mainLight(s).shadow)'),
    // The low byte of each channel. The cube map is there to be built on the game's renderer.
    'maps.glsl': shaderOf(
      'mod(round(texture(deep, s.uv).rgb * 65535.0), 256.0) / 256.0 * texture(around, s.normal).rgb',
      'uniform sampler2D deep; // @param data default=deep.png\nuniform samplerCube around; // @param default=around.png',
    ),
    // Shows the normal of whatever the effects believe to lie at z = 3.
    'mark.glsl':
      'vec4 post(vec2 uv) { return abs(sceneDepth(uv) - 7.0) < 0.1 ? vec4(sceneNormal(uv) * 0.5 + 0.5, 1.0) : sceneColor(uv); }',
    'head.glsl': shaderOf('0.5 + 0.4 * modelHead().axes[2] * modelHead().radius'),
    'deep.png': encodePng({
      width: 1,
      height: 1,
      depth: 16,
      channels: 3,
      data: Uint16Array.of(0x8040, 0x1080, 0xf0c0),
    }),
    'around.png': paintPng(8, 4, () => [255, 255, 255]),
    'a.celadon': projectText({
      models: [
        {
          id: 'model',
          file: 'model.glb',
          materials: [
            { name: 'Flat', shader: 'flat.glsl' },
            { name: 'Maps', shader: 'maps.glsl' },
            { name: 'Skin', shader: 'head.glsl' },
          ],
          heads: [{ follows: 'Visor', centre: [0, 0, 0], rotation: [0, -90, 0], radius: 0.5 }],
        },
      ],
      environment: { floorShadow: false },
      post: [{ id: 'mark', shader: 'mark.glsl' }],
    }),
  };
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  await writeModel(
    join(folder, 'model.glb'),
    ['Flat', 'Maps', 'Skin'].map((name) => ({ name, geometry: quad() })),
  );
  expect(await celadon(folder, 'export', 'a.celadon', '-o', 'a.celadon.zip')).toMatchObject({ code: 0 });
}

describe.skipIf(!CHROMIUM)('in a game (needs chromium on the PATH)', () => {
  let page: Page;
  const complaints: string[] = [];
  const requested: string[] = [];
  const play = async <Result>(script: (game: any) => Promise<Result>) =>
    page.evaluate(script, await page.evaluateHandle('game')) as Promise<Result>;

  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), 'celadon-test-'));
    const [opened] = await Promise.all([openChromium(folder), exportBundle(folder)]);
    page = opened.page;
    page.on('request', (request) => requested.push(request.url()));
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => /THREE|GL_INVALID|WebGL:/.test(message.text()) && complaints.push(message.text()));
    await page.goto('http://localhost/test/support/game.html');
    await page.waitForFunction('window.game');
    return async () => {
      await opened.browser.close();
      rmSync(folder, { recursive: true });
    };
  });
  afterEach(() => expect(complaints.splice(0)).toEqual([]));

  it('gives each figure its own head as the game turns it, and one that the bundle sets by hand', async () => {
    const found = await play(async ({ THREE, placed, start, floatPicture }) => {
      const material = new THREE.MeshBasicMaterial({ name: 'Skin' });
      const figureAt = (x: number, name: string) => {
        const head = Object.assign(new THREE.Bone(), { name });
        head.add(new THREE.Mesh(new THREE.SphereGeometry(1, 96, 48), material));
        return placed(new THREE.Group().add(head), [x, 0, 0]);
      };
      const figures = [figureAt(-2.5, 'Head'), figureAt(0, 'Head'), figureAt(2.5, 'Visor')];
      const crowd = new THREE.InstancedMesh(new THREE.SphereGeometry(1, 96, 48), material, 2);
      crowd.setMatrixAt(0, new THREE.Matrix4().setPosition(-2, -2.5, 0));
      crowd.setMatrixAt(1, new THREE.Matrix4().makeRotationX(Math.PI / 2).setPosition(2, -2.5, 0));
      const { look } = await start(...figures, crowd);
      figures[0].children[0].rotation.y = Math.PI / 2;
      return floatPicture(look, [-2.5, 0], [0, 0], [2.5, 0], [-2, -2.5], [2, -2.5]);
    });
    const forwards = [
      [1, 0, 0],
      [0, 0, 1],
      [-0.5, 0, 0],
      [0, 0, 1],
      [0, -1, 0],
    ];
    expectColors(
      found,
      forwards.map((forward) => forward.map((part) => 0.5 + 0.4 * part)),
    );
  });

  it('follows bones, also once the game has freed their texture', async () => {
    const found = await play(async ({ THREE, plate, start, floatPicture }) => {
      const { geometry, material } = plate([0.5, 0, 0], [0, 0, 0], 1);
      geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(16, 4));
      geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(Array(16).fill(0.25), 4));
      const [mesh, bone] = [new THREE.SkinnedMesh(geometry, material), new THREE.Bone()];
      mesh.add(bone).bind(new THREE.Skeleton([bone]));
      const { look } = await start(mesh);
      return [2, -2, 2].flatMap((x, turn) => {
        if (turn === 2) mesh.skeleton.dispose();
        bone.position.x = x;
        return floatPicture(look, [-2, 0], [2, 0]);
      });
    });
    expectColors(found, [SKY, RED, RED, SKY, SKY, RED]);
  });

  it('follows the lights and the background from one frame to the next', async () => {
    const found = await play(async ({ plate, start, floatPicture }) => {
      const { look, scene, sun } = await start(plate([1, 1, 1], [0, 0, 0], 6), plate([1, 1, 1], [0, 0, 2], 1));
      sun.castShadow = true;
      await look.refresh();
      return [9, -9].flatMap((x) => {
        sun.position.x = x;
        scene.background.setRGB(x > 0 ? 0.5 : 0, x > 0 ? 0 : 0.5, 0);
        return floatPicture(look, [-2, 0], [2, 0], [3.5, 3.5]);
      });
    });
    const shade = [0.25, 0.25, 0.25];
    expectColors(found, [shade, WHITE, RED, WHITE, shade, GREEN]);
  });

  it("draws in each target's colour space, and keeps light above 1 where that fits", async () => {
    const found = await play(async ({ THREE, renderer, camera, plate, start, read }) => {
      const { look } = await start(plate([0.2, 0.6, 3], [0, 0, 0], 2));
      const into = (options?: object) => {
        const target = options ? new THREE.WebGLRenderTarget(64, 64, options) : null;
        renderer.setRenderTarget(target);
        look.render(camera);
        return read(target, [0, 0])[0];
      };
      const float = into({ type: THREE.FloatType });
      const bytes = [into({ depthBuffer: false }), into({ colorSpace: THREE.SRGBColorSpace, samples: 4 }), into()];
      renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
      bytes.push(into());
      renderer.outputColorSpace = THREE.SRGBColorSpace;
      return { float, bytes };
    });
    const [plain, srgb] = [[51, 153, 255], [0.2, 0.6, 1].map(encode)];
    expectColors([found.float], [[0.2, 0.6, 3]]);
    expectColors(found.bytes, [plain, srgb, srgb, plain], 1);
  });

  it('keeps to the viewport and the scissor, and leaves the renderer as it was', async () => {
    const found = await play(async ({ THREE, renderer, camera, plate, start, read }) => {
      const { look } = await start(plate([1, 0, 0], [-2, 0, 0], 4), plate([0, 1, 0], [2, 2, 0], 4, { kept: true }));
      const gl = renderer.getContext();
      const state = () => [
        renderer.getRenderTarget()?.texture.id,
        ...[gl.VIEWPORT, gl.SCISSOR_BOX, gl.SCISSOR_TEST, gl.COLOR_CLEAR_VALUE].map(
          (name) => `${gl.getParameter(name)}`,
        ),
        [renderer.getClearColor(new THREE.Color()).getHex(), renderer.getClearAlpha(), renderer.domElement.width],
        [renderer.autoClear, renderer.sortObjects, renderer.info.autoReset, renderer.shadowMap.autoUpdate],
      ];
      return [new THREE.WebGLRenderTarget(64, 64), null].map((target) => {
        renderer.setRenderTarget(target);
        renderer.setClearColor('#ffffff', 1);
        renderer.clear();
        // The top right quarter, without its last 4 columns.
        renderer.setViewport(32, 32, 32, 32);
        renderer.setScissor(0, 0, 60, 64);
        renderer.setScissorTest(true);
        const before = state();
        look.render(camera);
        const after = state();
        renderer.setViewport(0, 0, 64, 64);
        renderer.setScissorTest(false);
        return { before, after, colors: read(target, [1, 2], [3, 3], [-2, -2], [-1, 2], [3.8, 3]) };
      });
    });
    for (const { before, after, colors } of found) {
      expect(after).toEqual(before);
      expectColors(colors, onScreen([[1, 0, 0], [0, 1, 0], WHITE, WHITE, WHITE]), 1);
    }
  });

  it('shares the depth buffer with what the game draws before and after', async () => {
    const found = await play(async ({ THREE, renderer, plate, start, read }) => {
      const { look } = await start(plate([0.5, 0, 0], [0, 0, 0], 6));
      const camera = new THREE.PerspectiveCamera(2 * THREE.MathUtils.radToDeg(Math.atan(0.4)), 1, 0.5, 50);
      camera.position.z = 10;
      const pair = (y: number) =>
        new THREE.Scene().add(plate([0, 0.5, 0], [-2, y, 0.05], 1), plate([0, 0.5, 0], [2, y, -0.05], 1));
      return [new THREE.WebGLRenderTarget(64, 64, { colorSpace: THREE.SRGBColorSpace }), null].map((target) => {
        renderer.setRenderTarget(target);
        renderer.render(pair(2), camera);
        renderer.autoClear = false;
        look.render(camera);
        renderer.render(pair(-2), camera);
        const shared = read(target, [-2, 2], [2, 2], [-2, -2], [2, -2], [3.8, 0]);
        renderer.autoClear = true;
        look.render(camera);
        return [...shared, ...read(target, [-2, 2])];
      });
    });
    for (const colors of found) expectColors(colors, onScreen([GREEN, RED, GREEN, RED, SKY, RED]), 1);
  });

  it('is a pass of EffectComposer, also while a new light compiles', async () => {
    const found = await play(async ({ THREE, EffectComposer, OutputPass, ShaderPass, ...game }) => {
      const { renderer, camera, plate, start, read } = game;
      const { look, scene } = await start(plate([0.2, 0.8, 3], [0, 0, 0], 2));
      const composer = new EffectComposer(renderer);
      const pass = look.createPass(camera);
      const frame = () => (composer.render(0.25), read(null, [0, 0])[0]);
      composer.addPass(pass);
      const colors = [frame()];
      const quarter = new ShaderPass({
        uniforms: { tDiffuse: { value: null } },
        vertexShader: 'void main() { gl_Position = vec4(position.xy, 0, 1); }',
        fragmentShader:
          'uniform sampler2D tDiffuse; void main() { gl_FragColor = vec4(texelFetch(tDiffuse, ivec2(gl_FragCoord.xy), 0).rgb / 4.0, 1); }',
      });
      for (const later of [quarter, new OutputPass()]) composer.addPass(later);
      colors.push(frame());
      scene.add(new THREE.PointLight());
      colors.push(frame(), frame());
      await look.refresh();
      renderer.toneMapping = THREE.ReinhardToneMapping;
      colors.push(frame());
      renderer.toneMapping = THREE.NoToneMapping;
      return { colors, time: pass.time };
    });
    const quarter = [0.05, 0.2, 0.75];
    const reinhard = quarter.map((value) => value / (1 + value));
    expectColors(found.colors, onScreen([[0.2, 0.8, 1], quarter, quarter, quarter, reinhard]), 1);
    expect(found.time).toBe(1.25);
  });

  it("leaves kept objects their materials, lights and fog, behind and in front of Celadon's", async () => {
    const found = await play(async ({ THREE, plate, start, linear, floatPicture }) => {
      const lit = plate([0.5, 0.5, 0.5], [-2, 0, 1], 1, { kept: true, Material: THREE.MeshLambertMaterial });
      lit.add(plate([0, 0.5, 0], [0, 2, 0], 1, { fog: false }), plate([0, 0.5, 0], [0, -2, -2], 1));
      const unseen = plate([0, 0.5, 0], [0, 0, 1], 1, { kept: true });
      unseen.layers.set(2);
      const behind = plate([0, 0.5, 0], [3, 0, -1], 2, { kept: true, fog: false });
      const { look, scene, sun } = await start(plate([0.5, 0, 0], [0, 0, 0], 6), lit, unseen, behind);
      sun.position.set(Math.sqrt(3), 0, 1);
      // Half way at z = 1.
      scene.fog = new THREE.Fog(linear([0, 0, 1]), 8, 10);
      const colors = floatPicture(look, [-2, 0], [-2, 2], [-2, -2], [0, 0], [2.5, 0], [3.5, 0]);
      return { colors, left: [lit.children.length, lit.material.colorWrite] };
    });
    expectColors(found.colors, [over([0.25, 0.25, 0.25], [0, 0, 1]), GREEN, RED, RED, RED, GREEN]);
    expect(found.left).toEqual([2, true]);
  });

  it("shows Celadon's surfaces through a kept material with transmission", async () => {
    const found = await play(async ({ THREE, plate, start, floatPicture }) => {
      const clear = { Material: THREE.MeshPhysicalMaterial, transmission: 1, roughness: 0, specularIntensity: 0 };
      const { look } = await start(
        plate([0.5, 0.5, 0], [0, 0, 0], 6),
        plate([1, 0, 1], [0, 0, 1], 2, { kept: true, ...clear }),
      );
      return floatPicture(look, [0, 0]);
    });
    expectColors(found, [RED]);
  });

  it('shows kept meshes to the effects, also where it restyles nothing', async () => {
    const found = await play(async ({ plate, start, floatPicture }) => {
      const turned = () => plate([0, 0.5, 0], [2, 0, 3], 1, { kept: true }).rotateY(Math.asin(0.6));
      const [cover, hidden] = [4, 2].map((z) => plate([0, 0.5, 0], [-2, 2 * z - 6, z], 1, { kept: true }));
      const { look } = await start(plate([0.5, 0, 0], [-2, 0, 3], 5), cover, hidden, turned());
      const alone = await start(turned());
      return [...floatPicture(look, [-2, 0], [-2, 2], [-2, -2], [2, 0]), ...floatPicture(alone.look, [2, 0], [0, 0])];
    });
    expectColors(found, [[0.5, 0.5, 1], GREEN, [0.5, 0.5, 1], [0.8, 0.5, 0.9], [0.8, 0.5, 0.9], SKY]);
  });

  it('casts shadows both ways between kept and restyled meshes', async () => {
    const found = await play(async ({ THREE, renderer, plate, start, floatPicture }) => {
      const own = { kept: true, Material: THREE.MeshLambertMaterial, side: THREE.DoubleSide };
      const meshes = [
        plate([1, 0, 0], [0, 2, 0], 4),
        plate([1, 1, 1], [2, 2, 2], 1, own),
        plate([0, 1, 0], [0, -2, 0], 4, own),
        plate([1, 1, 1], [2, -2, 2], 1, { side: THREE.DoubleSide }),
      ];
      for (const [index, mesh] of meshes.entries()) mesh[index % 2 ? 'castShadow' : 'receiveShadow'] = true;
      const { look, sun } = await start(...meshes);
      sun.position.set(5, 0, 5);
      sun.castShadow = renderer.shadowMap.enabled = true;
      await look.refresh();
      const colors = floatPicture(look, [0, 2], [-1.5, 2], [0, -2], [-1.5, -2]);
      renderer.shadowMap.enabled = false;
      return colors;
    });
    expectColors(found, [
      [0.25, 0, 0],
      [1, 0, 0],
      [0, 0, 0],
      [0, Math.SQRT1_2, 0],
    ]);
  });

  it.each(['Sprite', 'Points', 'Line'])("sorts a %s, solid or not, among Celadon's solids and glass", async (kind) => {
    await page.evaluate(`game.kind = '${kind}'`);
    const found = await play(async ({ THREE, kind, plate, start, placed, linear, floatPicture }) => {
      const make = (options: object) => {
        if (kind === 'Sprite') return new THREE.Sprite(new THREE.SpriteMaterial(options));
        // Along the middle of a row of pixels.
        const ends = (kind === 'Line' ? [-0.5, 0.5] : [0]).map((x) => new THREE.Vector3(x, 1 / 16, 0));
        const geometry = new THREE.BufferGeometry().setFromPoints(ends);
        if (kind === 'Line') return new THREE.Line(geometry, new THREE.LineBasicMaterial(options));
        return new THREE.Points(geometry, new THREE.PointsMaterial({ ...options, size: 6 }));
      };
      const glass = plate([1, 1, 1], [0, 0, 1], 8, { opacity: 0.5 });
      const { look, scene } = await start(plate([0.5, 0, 0], [0, 0, 0], 8), glass);
      const points = [1, 0.5].flatMap((opacity, row) =>
        [-1, 0.5, 2].map((z, column) => {
          const at = [2 * column - 2, 2 * row - 1];
          scene.add(placed(make({ color: linear([0, 0.5, 0]), opacity, transparent: opacity < 1 }), [...at, z]));
          return at;
        }),
      );
      return floatPicture(look, ...points);
    });
    const empty = over(WHITE, RED);
    expectColors(found, [empty, over(WHITE, GREEN), GREEN, empty, over(WHITE, over(GREEN, RED)), over(GREEN, empty)]);
  });

  it('reads all 16 bits of a map, with a decoder that it fetches only then', async () => {
    const decoders = () => requested.filter((url) => /out\/runtime\//.test(url)).length;
    const before = decoders();
    const found = await play(async ({ THREE, renderer, plate, start, floatPicture }) => {
      const target = new THREE.WebGLRenderTarget();
      renderer.setRenderTarget(target);
      const { look } = await start(plate([1, 1, 1], [0, 0, 0], 4, { name: 'Maps' }));
      return { keptTarget: renderer.getRenderTarget() === target, colors: floatPicture(look, [0, 0]) };
    });
    expectColors(found.colors, [[0x40 / 256, 0x80 / 256, 0xc0 / 256]], 0.001);
    expect([found.keptTarget, decoders() - before]).toEqual([true, 1]);
  });

  it("gives a name's look to every copy of its material, and leaves out three-vrm's outlines", async () => {
    const found = await play(async ({ THREE, plate, start, floatPicture }) => {
      const copies = [0.2, 0.4, 0.6].map((red, at) => plate([red, 0, 0], [2 * at - 2, 0, 0], 1, { name: 'Maps' }));
      const outlined = plate([0, 0.5, 0], [0, 2, 0], 1);
      const outline = Object.assign(new THREE.MeshBasicMaterial({ side: THREE.BackSide }), { isOutline: true });
      outlined.material = [outlined.material, outline];
      for (const group of [0, 1]) outlined.geometry.addGroup(0, 6, group);
      const { look } = await start(...copies, outlined);
      return floatPicture(look, [-2, 0], [0, 0], [2, 0], [0, 2]);
    });
    const lowBytes = [0.25, 0.5, 0.75];
    expectColors(found, [lowBytes, lowBytes, lowBytes, GREEN]);
  });

  it('still draws meshes with a logarithmic depth buffer, and refuses `keep` there', async () => {
    const found = await play(async ({ THREE, camera, bundle, plate }) => {
      const renderer = new THREE.WebGLRenderer({ logarithmicDepthBuffer: true });
      const scene = new THREE.Scene().add(plate([0.5, 0, 0], [0, 0, 0], 4), new THREE.DirectionalLight());
      (await bundle.attach(renderer, scene)).render(camera);
      const [gl, pixel] = [renderer.getContext(), new Uint8Array(4)];
      gl.readPixels(150, 75, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return { color: [...pixel], refusal: await bundle.attach(renderer, scene, { keep: () => true }).catch(String) };
    });
    expectColors([found.color], onScreen([RED]), 1);
    expect(found.refusal).toMatch(/`keep` needs a renderer without logarithmicDepthBuffer/);
  });
});
