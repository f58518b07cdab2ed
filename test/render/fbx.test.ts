import { describe, expect, it } from 'vitest';
import { card, doubles, FbxFile, layer, polygons } from '../support/fbx';
import { encode } from '../support/pixels';
import { frontCamera, useScenes } from '../support/scenes';
import { projectText, shaderOf } from '../support/workspace';
import { expectAcross, grey, halves } from './support';

const scene = useScenes();
const [RED, GREEN, BACKDROP] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const [NORMAL, FINISH] = ['s.normal * 0.5 + 0.5', 'vec3(s.roughness, s.metalness, 0.0)'];

async function expectSeen(file: FbxFile | Buffer, colors: number[][], { shown = 's.albedo', version = 2 } = {}) {
  scene.write('a.fbx', file instanceof FbxFile ? file.binary() : file);
  const project = {
    version,
    models: [{ id: 'a', file: 'a.fbx' }],
    defaultLook: { shader: scene.write('look.glsl', shaderOf(shown)) },
    camera: frontCamera(),
    environment: { color: '#0000ff', floorShadow: false },
    sun: { shadows: false },
  };
  await scene.studio.run(({ document }) => document.edit((draft) => (draft.models = [])));
  expect(await scene.studio.open(scene.write('scene.celadon', projectText(project)))).toBe(true);
  await expectAcross(scene, colors);
}

function painted(application: string, properties = {}, maps: Record<string, Buffer> = {}, layout = {}) {
  const file = new FbxFile(application);
  const material = file.material(file.mesh('Card').model, properties);
  Object.entries(maps).forEach(([property, png], index) => {
    scene.write(`${index}.png`, png);
    file.texture(material, property, `C:\\Art\\${index}.png`, layout);
  });
  return file;
}

describe('an FBX material', () => {
  it.each(['3dsMax|Parameters|base_color_map', 'Maya|baseColor'])('takes its colours from %s', (property) =>
    expectSeen(painted('A test', { DiffuseColor: [1, 1, 1] }, { [property]: halves(GREEN) }), [GREEN]),
  );

  it("has Standard Surface's colour, roughness and metalness", async () => {
    const values = { 'Maya|base': 0.5, 'Maya|baseColor': [1, 0.4, 0], 'Maya|metalness': 0.25 };
    await expectSeen(painted('Maya', values), [[0.5, 0.2, 0].map(encode)]);
    const rough = painted('Maya', values, { 'Maya|specularRoughness': halves(grey(51)) });
    await expectSeen(rough, [[0.2, 0.25, 0].map(encode)], { shown: FINISH });
  });

  it('leaves out a map that Max has switched off', () => {
    const values = { '3dsMax|Parameters|base_color': [0, 1, 0], '3dsMax|Parameters|base_color_map_on': 0 };
    const maps = { '3dsMax|Parameters|base_color_map': halves(RED) };
    return expectSeen(painted('3ds Max', values, maps), [GREEN]);
  });

  it("has Blender's colours as linear, except in a project of version 1", async () => {
    const file = painted('Blender (stable FBX IO)', { DiffuseColor: grey(0.215861) });
    await expectSeen(file, [grey(128)]);
    await expectSeen(file, [grey(55)], { version: 1 });
  });

  it.each([
    ['Maya', [GREEN, BACKDROP]],
    ['3ds Max', [BACKDROP, GREEN]],
  ])('reads a black and white transparency map as %s does', (application, colors) => {
    const values = { DiffuseColor: [0, 1, 0], TransparencyFactor: 1 };
    return expectSeen(painted(application, values, { TransparentColor: halves(grey(0), grey(255)) }), colors);
  });

  it('is flat under level heights, and under a normal map with a factor of 0', async () => {
    const flat = [[0.5, 0.5, 1].map(encode)];
    await expectSeen(painted('Maya', {}, { Bump: halves(grey(200)) }), flat, { shown: NORMAL });
    await expectSeen(painted('Maya', { BumpFactor: 0 }, { NormalMap: halves([218, 128, 218]) }), flat, {
      shown: NORMAL,
    });
  });

  it.each([
    ['Maya', { Scaling: [2, 1, 1] }, [RED, GREEN, RED, GREEN]],
    ['Blender', { Scaling: [0.5, 1, 1], Rotation: [0, 0, -Math.PI] }, [GREEN, RED, GREEN, RED]],
    ['Maya', { Rotation: [0, 0, 180], Translation: [1, 1, 0] }, [GREEN, RED]],
    ['Maya', { Translation: [0.5, 0, 0], WrapModeU: 1 }, [GREEN, GREEN]],
  ])('lays out its texture as %s means %j', (application, layout, colors) =>
    expectSeen(painted(application, {}, { DiffuseColor: halves(RED, GREEN) }, layout), colors),
  );

  it('reads an embedded texture on the UV set that it names', () => {
    const file = new FbxFile();
    const second = layer('UV', 'AllSame', [doubles('UV', [0.75, 0.5])], { name: 'paint', index: 1 });
    const material = file.material(file.mesh('Card', [...card(), second]).model);
    file.texture(material, 'DiffuseColor', 'absent.png', { UVSet: 'paint' }, halves(RED, GREEN));
    return expectSeen(file.text(), [GREEN, GREEN]);
  });

  it('keeps apart embedded images whose names are in an old code page', () => {
    const file = new FbxFile();
    for (const [index, color] of [RED, GREEN].entries()) {
      const { model } = file.mesh('Card', card(0.5), { 'Lcl Translation': [index - 0.5, 0, 0] });
      file.texture(file.material(model), 'DiffuseColor', `${'éè'[index]}.png`, {}, halves(color));
    }
    return expectSeen(Buffer.from(file.text().toString(), 'latin1'), [RED, GREEN]);
  });
});

describe('an FBX scene', () => {
  function addCard(file: FbxFile, color: number[], records = card(), properties = {}, parent = 0) {
    const made = file.mesh('Card', records, properties, parent);
    file.material(made.model, { DiffuseColor: color.map((byte) => byte / 255) });
    return made;
  }

  it('leaves out what is hidden', () => {
    const file = new FbxFile();
    addCard(file, GREEN);
    addCard(file, RED, card(1, 0.1), { Visibility: 0 });
    return expectSeen(file, [GREEN]);
  });

  it('draws only the finest level of detail', () => {
    const file = new FbxFile();
    const group = file.model('Rock', {}, 0, 'LodGroup');
    addCard(file, GREEN, card(), { Visibility: 0 }, group);
    addCard(file, RED, card(1, 0.1), {}, group);
    return expectSeen(file, [GREEN]);
  });

  it('keeps the turn of the only root, with Z up', () => {
    const file = new FbxFile('3ds Max', { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 });
    const post = polygons([-0.5, 0, 0, 0.5, 0, 0, 0.5, 0, 1, -0.5, 0, 1], [[0, 1, 2, 3]]);
    addCard(file, GREEN, post, {}, file.model('Root', { 'Lcl Rotation': [0, 90, 0] }));
    return expectSeen(file, [BACKDROP, BACKDROP, GREEN, GREEN]);
  });

  it('applies stored shape weights', () => {
    const file = new FbxFile();
    addCard(file, RED);
    file.blendShape(addCard(file, GREEN, card(1, -0.2)).geometry, 100, { 100: [0, 0, 0.4] });
    return expectSeen(file, [GREEN]);
  });

  it('leaves vertices with no weight where they are', () => {
    const file = new FbxFile();
    const bone = file.model('Bone', { 'Lcl Translation': [0, 0.8, 0] }, 0, 'LimbNode');
    file.skin(addCard(file, GREEN, card(0.3)).geometry, [{ bone, points: [2, 3] }]);
    return expectSeen(file, [GREEN]);
  });
});
