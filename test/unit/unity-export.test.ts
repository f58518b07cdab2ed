import { Document, NodeIO } from '@gltf-transform/core';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { IDENTITY } from '#shared/model/mesh-data';
import type { ExportedMaterial, ExportedScene, ExportedSlot } from '#shared/targets/scene';
import { urpTarget } from '#shared/targets/urp/index';
import { solidPng } from '../support/pixels';
import { shaderFrom } from '../support/shaders';
import { numbersOf, readShaderLab, UnityAssets } from '../support/unity-assets';
import { posedMeshes } from '../support/unity-models';
import { exportedMaterial, SOLID } from './exported-material';

const SHADER = shaderFrom(`
  // @group "Ink & wash"
  /// How "wet" it is.
  uniform float wetness; // @param default=0.00000025 range=0..2
  uniform vec3 baseColor; // @param color default=#ff8000
  uniform int mode; // @param enum=flat,round
  uniform sampler2D paint; // @param color
  uniform sampler2D mask; // @param data
  #pragma keyword GLOW
  #ifdef GLOW
  uniform float glow;
  Hull hull(Vertex v) { return Hull(glow, true); }
  vec4 shadeHull(Surface s) { return vec4(1.0); }
  #endif
  vec4 shadeWire(Surface s) { return vec4(1.0); }
  vec4 shade(Surface s) { return vec4(baseColor * wetness * float(mode), 1.0) * sampleSlot(paint, s) * texture(mask, s.uv); }`);

const slot = (image: string, more = {}): ExportedSlot => ({
  ...{ image, wrapU: 'repeat', wrapV: 'repeat', filter: 'linear', uvSet: 0, channel: 'rgba' },
  ...{ transform: [2, 0, 0, 0, 3, 0, 0.25, 0.5, 1], ...more },
});

/** A triangle whose clip turns it a third of the way round Y, in one step of its keys, and blends in a shape. */
async function triangle() {
  const document = new Document();
  const buffer = document.createBuffer();
  const list = (type: any, values: number[], Kind: any = Float32Array) =>
    document.createAccessor().setBuffer(buffer).setType(type).setArray(new Kind(values));
  const primitive = document
    .createPrimitive()
    .setMaterial(document.createMaterial('Ink'))
    .setIndices(list('SCALAR', [0, 1, 2], Uint16Array));
  primitive.setAttribute('POSITION', list('VEC3', [1, 0, 0, 0, 1, 0, 0, 0, 0]));
  primitive.addTarget(
    document.createPrimitiveTarget('Rise').setAttribute('POSITION', list('VEC3', [0, 2, 0, 0, 0, 0, 0, 0, 0])),
  );
  const node = document.createNode('Sail').setMesh(document.createMesh().addPrimitive(primitive));
  document.createScene().addChild(document.createNode('Root').addChild(node));
  const clip = document.createAnimation('Turn');
  const turn = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), (2 * Math.PI) / 3).toArray();
  for (const [path, values] of [
    ['rotation', list('VEC4', [0, 0, 0, 1, ...turn.map((part) => -part)])],
    ['weights', list('SCALAR', [0, 1])],
  ] as const) {
    const sampler = document
      .createAnimationSampler()
      .setInput(list('SCALAR', [0, 4]))
      .setOutput(values);
    clip
      .addSampler(sampler)
      .addChannel(document.createAnimationChannel().setSampler(sampler).setTargetNode(node).setTargetPath(path));
  }
  return new NodeIO().setVertexLayout('separate' as any).writeBinary(document);
}
const glb = await triangle();

function exported(changes: Partial<ExportedMaterial> = {}, enginePath = 'Assets/Celadon/boat/') {
  const material = exportedMaterial(SHADER, {
    name: 'Ink',
    label: 'Ink',
    slots: { paint: slot('Colour'), mask: slot('Data', { wrapU: 'clamp', wrapV: 'clamp' }) },
    mesh: { skinned: false, morphed: true, colors: false, tangents: false },
    ...changes,
  });
  const image = { extension: 'png', bytes: solidPng([1, 2, 3]), width: 4, height: 4, shape: 'flat' } as const;
  const scene: ExportedScene = {
    ...{ name: 'boat', materials: [material], effects: [], globals: {}, lamps: [], depthRange: [1, 2], time: 0 },
    images: [
      { name: 'Colour', colorSpace: 'srgb', ...image },
      { name: 'Data', colorSpace: 'linear', ...image },
    ],
    models: [
      {
        name: 'Boat',
        label: 'Boat',
        glb,
        transform: IDENTITY.with(12, 5),
        meshes: [],
        clips: ['Turn'],
        playing: { clip: 'Turn', duration: 4, time: 0 },
      },
    ],
    sun: { direction: [0, 1, 0], color: '#ffffff', intensity: 1, shadows: false },
    ambient: { mean: [0, 0, 0], slope: Array(9).fill(0) },
    sky: { isShown: false, background: '#000000', rotation: 0, tint: [0, 0, 0] },
    camera: { position: [0, 0, 5], target: [0, 0, 0], fov: 30, orthographic: false, near: 0.1, far: 10 },
    bounds: { center: [0, 0, 0], radius: 1, min: [-1, -1, -1], max: [1, 1, 1] },
  };
  const { files, losses } = urpTarget(scene, { enginePath, isOwnProject: true });
  const assets = new UnityAssets(files);
  const [stored] = assets.all('Materials/Ink.mat', 'Material');
  return { assets, losses, stored, shader: readShaderLab(assets.text(assets.pathOf(stored.m_Shader))) };
}

describe('a Unity shader', () => {
  const { shader } = exported();
  const property = (name: string) => shader.properties.find((one) => one.name === name);

  it('has the five passes', () => {
    expect(shader.passes.map(({ lightMode }) => lightMode)).toEqual([
      'UniversalForwardOnly',
      'SRPDefaultUnlit',
      'ShadowCaster',
      'DepthOnly',
      'DepthNormals',
    ]);
  });

  it('shows groups, ranges, tooltips, pickers and switches', () => {
    expect(property('_Wetness')).toMatchObject({
      attributes: '[Header(Ink wash)] ',
      type: 'Range(0, 2)',
      initial: '0.00000025',
    });
    expect(shader.tags.Tooltip_Wetness).toBe("How 'wet' it is.");
    expect(property('_Look_BaseColor')).toMatchObject({ type: 'Color', initial: '(1, 0.5019608, 0, 1)' });
    expect(property('_Mode')!.attributes).toBe('[Enum(flat, 0, round, 1)] ');
    expect(property('_Use_GLOW')!.attributes).toBe('[Toggle(_GLOW)] ');
  });

  it('keeps every number of the material in one buffer, the same in all variants, as the SRP Batcher needs', () => {
    const [, buffer] = /CBUFFER_START\(UnityPerMaterial\)(.*)CBUFFER_END/s.exec(shader.code)!;
    const expected = shader.properties.flatMap(({ name, type, attributes }) =>
      /Toggle\(|NoScaleOffset/.test(attributes) ? [] : type === '2D' ? `${name}_ST` : name,
    );
    expect(buffer.match(/\w+(?=;)/g)).toEqual(expected);
    expect(buffer).not.toContain('#');
    expect(expected).toContain('_Glow');
  });
});

it('gives textures their colour space and wrapping, with v turned over in their tiling', () => {
  const { assets, stored } = exported();
  const { _Paint, _Mask } = Object.assign({}, ...stored.m_SavedProperties.m_TexEnvs);
  const [paint, mask] = [_Paint, _Mask].map(({ m_Texture }) => assets.meta(assets.pathOf(m_Texture)).TextureImporter);
  expect([paint, mask].map(({ mipmaps, textureSettings }) => [mipmaps.sRGBTexture, textureSettings.wrapU])).toEqual([
    ['1', '0'],
    ['0', '1'],
  ]);
  // The image's top, v = 1 in Unity, lands half way down.
  expect([_Paint.m_Scale, _Paint.m_Offset].map(numbersOf)).toEqual([
    [2, 3],
    [0.25, -2.5],
  ]);
});

it('draws the outline pass and the shadow only for materials that have them', () => {
  expect(exported().stored.disabledShaderPasses).toEqual(['SRPDefaultUnlit']);
  const state = { ...SOLID, blend: 'alpha', depthWrite: 'off', castShadow: 'off', drawOrder: 2 } as const;
  expect(exported({ hasHull: true, isLate: true, state, switches: { GLOW: true } }).stored).toMatchObject({
    disabledShaderPasses: ['ShadowCaster'],
    m_CustomRenderQueue: '3002',
    m_ValidKeywords: ['_FOREGROUND', '_GLOW'],
  });
});

it('keeps its GUIDs, changes only the material for a new value, and shares none with an export elsewhere', () => {
  const [first, second] = [exported(), exported({ values: { wetness: 1 } })].map(({ assets }) => assets);
  expect(second.named(/./).filter((name) => first.text(name) !== second.text(name))).toEqual(['Materials/Ink.mat']);
  const guids = [first, exported({}, 'Assets/Other/').assets].flatMap((assets) =>
    assets.named(/\.meta$/).map((name) => assets.meta(name.slice(0, -5)).guid),
  );
  expect(new Set(guids).size).toBe(guids.length);
  const described = first
    .named(/(?<!\.meta)$/)
    .flatMap((name) => name.split('/').map((_, at, parts) => `${parts.slice(0, at + 1).join('/')}.meta`));
  expect(new Set(described)).toEqual(new Set(first.named(/\.meta$/)));
});

it('mirrors a model and its clip in X, and turns the short way at an even pace', () => {
  const [{ attributes, toWorld, parts }] = posedMeshes(exported().assets, 'boat.unity', 1);
  const corner = new Vector3().fromArray(attributes.POSITION.values).applyMatrix4(toWorld);
  expect(corner.distanceTo(new Vector3(-5 - Math.cos(Math.PI / 6), 0.5, -Math.sin(Math.PI / 6)))).toBeLessThan(1e-3);
  expect([...parts[0].indices]).toEqual([0, 2, 1]);
});

it('lists what a material loses', () => {
  expect(exported().losses).toEqual([{ subject: 'Ink', lost: ['its wires'] }]);
});
