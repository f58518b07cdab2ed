// What can be told from the text. Real Godot draws it in test/release/godot.test.ts.
import { describe, expect, it } from 'vitest';
import type { Values } from '#shared/document/values';
import { Folder } from '#shared/targets/godot/folder';
import { godotTarget } from '#shared/targets/godot/index';
import { materialLosses } from '#shared/targets/godot/losses';
import { writeHostCode, writeMaterial } from '#shared/targets/godot/materials';
import { transform, uidOf } from '#shared/targets/godot/text-resource';
import type { ExportedMaterial, ExportedScene } from '#shared/targets/scene';
import { shaderFrom } from '../support/shaders';
import { shaderOf } from '../support/workspace';
import { exportedMaterial } from './exported-material';

const materialOf = (code: string, more?: Partial<ExportedMaterial>) => exportedMaterial(shaderFrom(code), more);

function filesOf(...materials: ExportedMaterial[]) {
  const folder = new Folder('res://looks/hero/', []);
  for (const material of materials) writeMaterial(material, folder, { hasLampShadows: false, hasEarlyEffects: false });
  return Object.fromEntries(folder.files) as Record<string, string>;
}

const RIMMED = `// @group "Rim light"
#pragma keyword RIM default=on
#ifdef RIM
/// How far in it reaches.
uniform float width; // @param default=0.25 range=0..1 label="Reach"
uniform vec3 color; // @param color default=#ff8000
#endif
vec4 shade(Surface s) {
  vec3 painted = s.albedo;
#ifdef RIM
  // Only on the contour.
  painted += color * step(dot(s.normal, s.view), width);
#endif
  return vec4(painted, 1.0);
}`;

describe('a Godot material', () => {
  it("keeps the author's names, comments and keywords, and declares controls where the inspector reads them", () => {
    const files = filesOf(materialOf(RIMMED));
    expect(files['shaders/main.gdshaderinc']).toContain(
      '#ifdef USE_RIM\n\t// Only on the contour.\n\tpainted += linearColor(color) * step(dot(s.normal, s.view), width);\n#endif',
    );
    expect(files['shaders/Skin.gdshader']).toContain('#define USE_RIM\n');
    expect(files['shaders/Skin.gdshader']).toContain(
      'group_uniforms Rim_light;\n/** Reach. How far in it reaches. */\nuniform float width : hint_range(0.0, 1.0, 0.001) = 0.25;',
    );
    expect(files['shaders/Skin.gdshader']).toContain('uniform vec3 color : source_color = vec3(1.0, 0.501961, 0.0);');
    expect(files['materials/Skin.tres']).toContain('path="res://looks/hero/shaders/Skin.gdshader"');
  });

  it('shares a shader between materials that differ in values, and the code between those that differ in keywords', () => {
    const [wide, plain] = [{ width: 0.5 }, { RIM: false }].map((values, at) =>
      materialOf(RIMMED, { name: `Other${at}`, values: values as unknown as Values }),
    );
    const files = filesOf(materialOf(RIMMED), wide, plain);
    expect(Object.keys(files).filter((path) => path.startsWith('shaders/'))).toEqual([
      'shaders/main.gdshaderinc',
      'shaders/Skin.gdshader',
      'shaders/Other1.gdshader',
    ]);
    expect(files['materials/Other0.tres']).toContain('shader_parameter/width = 0.5\n');
    expect(files['shaders/Other1.gdshader']).not.toContain('width');
  });

  it("gives the host's own variables names that no uniform of an author's can have", () => {
    const folder = new Folder('res://', []);
    writeHostCode(folder);
    const code = [...folder.files.values()].join('\n').replace(/\/\/.*|\/\*.*|^struct [^}]*/gm, '');
    const variables = code.match(/(?<=\b(float|int|bool|i?vec\d|mat\d|Surface|Host) )\w+\b(?!\()/g)!;
    expect(variables).toEqual(expect.arrayContaining(['_color', '_size', '_host']));
    expect(variables.filter((name) => !/^(_[a-z]|celadon_|CELADON_)/.test(name))).toEqual([]);
    const files = filesOf(materialOf(shaderOf('vec3(_size + _Size)', 'uniform float _size;\nuniform float _Size;')));
    expect(files['shaders/main.gdshaderinc']).toContain('vec3(_size_ + _Size)');
  });

  it('fails at the line of what Godot cannot say', () => {
    const code = 'vec4 shade(Surface s) {\n  gl_FragDepth = 0.5;\n  return vec4(1);\n}';
    expect(() => filesOf(materialOf(code))).toThrow(
      expect.objectContaining({ file: '/p/main.glsl', line: 2, message: 'gl_FragDepth cannot be written for Godot' }),
    );
  });

  it('lists only what its own code and meshes lose', () => {
    const mesh = { skinned: true, morphed: false, colors: false, tangents: false };
    expect(materialLosses(materialOf(shaderOf('s.objectAxes[0]')), [])).toEqual([]);
    expect(materialLosses(materialOf(shaderOf('s.objectAxes[0]'), { mesh }), [])).toEqual([
      'the turning of objectAxes with the bones',
    ]);
    expect(materialLosses(materialOf(RIMMED, { hasHull: true }), [])).toEqual([]);
    expect(materialLosses(materialOf(RIMMED, { mesh, hasHull: true }), [])).toEqual([
      'its outline at hard edges in Compatibility',
    ]);
  });
});

it('writes a transform by rows, with the origin last', () => {
  expect(transform([1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 10, 11, 12, 1])).toBe(
    'Transform3D(1.0, 4.0, 7.0, 2.0, 5.0, 8.0, 3.0, 6.0, 9.0, 10.0, 11.0, 12.0)',
  );
});

it("gives each path a uid of its own, in Godot's alphabet", () => {
  const uids = ['res://a.png', 'res://b.png', 'res://é/a.png'].map(uidOf);
  expect(new Set(uids).size).toBe(3);
  for (const uid of uids) expect(uid).toMatch(/^uid:\/\/[b-y][a-y0-8]{11}$|^uid:\/\/[0-8][a-y0-8]{11}$/);
});

it("lets Godot's shadows reach the end of a floor shadow, unless the camera's far plane cuts the scene", () => {
  function numbersFor(far: number) {
    const scene: ExportedScene = {
      ...{ name: 'a', materials: [], effects: [], images: [], models: [], globals: {}, lamps: [], time: 0 },
      sun: { direction: [0, 0.6, 0.8], color: '#ffffff', intensity: 1, shadows: true },
      ambient: { mean: [0, 0, 0], slope: Array(9).fill(0) },
      sky: { isShown: false, background: '#000000', rotation: 0, tint: [0, 0, 0] },
      camera: { position: [0, 0, 5], target: [0, 0, 0], fov: 30, orthographic: false, near: 0.1, far },
      bounds: { center: [0, 1.5, 0], radius: 2, min: [-1, 0, -1], max: [1, 3, 1] },
      ...{ depthRange: [4, 6], floorShadowHeight: 0 },
    };
    const text = godotTarget(scene, { enginePath: 'res://', isOwnProject: false }).files.get('scene.tscn') as string;
    return ['far', 'directional_shadow_max_distance'].map((name) => Number(text.match(`\n${name} = (.*)`)![1]));
  }
  // The top's shadow ends 4 behind the scene, at a depth of 10, and Godot fades the last fifth.
  expect(0.8 * Math.min(...numbersFor(6.1))).toBeGreaterThanOrEqual(10);
  expect(numbersFor(5)[0]).toBe(5);
});
