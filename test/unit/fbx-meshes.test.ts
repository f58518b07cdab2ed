import { describe, expect, it } from 'vitest';
import { card, doubles, FbxFile, ints, layer, polygons } from '../support/fbx';
import { near, POINTER, T, trianglesOf, useFbx } from './fbx-fixtures';

const { folder, open } = useFbx();

describe('an FBX mesh', () => {
  it('fills a concave face exactly, and passes over edges and holes', async () => {
    const file = new FbxFile();
    const points = [2, 1, 0, 1, 1, 0, 1, 2, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0];
    const faces = [
      [0, 2],
      [0, 1, 2, 3, 4, 5],
      [0, 2, 1],
    ];
    file.mesh('Ell', [...polygons(points, faces), layer('Hole', 'ByPolygon', [ints('Hole', [0, 0, 1])])]);
    const { meshes, problems } = await open(file);
    expect([trianglesOf(meshes[0]).reduce((sum, one) => sum + one.getArea(), 0), problems]).toEqual([3, []]);
  });

  const marks = (mapping: string, values: number[]) => [
    layer('Smoothing', mapping, [ints('Smoothing', values)]),
    ints('Edges', [0, 1, 2, 4, 5]),
  ];
  it.each([
    ['groups that share a bit', marks('ByPolygon', [3, 6]), 0],
    ['groups that do not', marks('ByPolygon', [1, 2]), -Math.SQRT1_2],
    ['a soft edge', marks('ByEdge', [1, 0, 0, 0, 0]), 0],
    ['a hard edge', marks('ByEdge', [0, 1, 1, 1, 1]), -Math.SQRT1_2],
    ['nothing', [], -Math.SQRT1_2],
  ])('has normals from %s', async (_, records, lean) => {
    const file = new FbxFile();
    file.mesh('Roof', [
      ...polygons(
        [0, 0, 1, 0, 1, 1, -1, 0, 0, 1, 0, 0],
        [
          [0, 1, 2],
          [1, 0, 3],
        ],
      ),
      ...records,
    ]);
    expect((await open(file)).meshes[0].geometry.attributes.normal.getX(0)).toBeCloseTo(lean);
  });

  it('takes colours by vertex through their indices, as sRGB', async () => {
    const file = new FbxFile();
    const data = [doubles('Colors', [1, 0, 0, 1, 0, 0.5, 0, 1]), ints('ColorIndex', [1, 0, -1])];
    file.mesh('Painted', [...POINTER, layer('Color', 'ByVertice', data)]);
    const { color } = (await open(file)).meshes[0].geometry.attributes;
    expect([...color.array]).toEqual(near([0, 0.214, 0, 1, 0, 0, 1, 1, 1]));
  });

  it('uses the one material that all of its faces name', async () => {
    const file = new FbxFile();
    const { model } = file.mesh('Card', [...card(), layer('Material', 'AllSame', [ints('Materials', [1])])]);
    for (const name of ['Unused', 'Used']) file.material(model, {}, name);
    expect((await open(file)).meshes[0].geometry.groups).toEqual([{ start: 0, count: 6, materialIndex: 1 }]);
  });

  it('follows six bones at once', async () => {
    const file = new FbxFile();
    const bones = [0, 1, 2, 3, 4, 5].map((x) => file.model('Bone', { [T]: [x, 0, 0] }, 0, 'LimbNode'));
    file.skin(
      file.mesh('Pointer', POINTER).geometry,
      bones.map((bone) => ({ bone, points: [0], weight: 0.1 })),
    );
    expect((await open(file)).tip()).toEqual(near([3.5, 0, 0]));
  });

  it.each([
    ['the way from the mesh to the bone', -2],
    ["the mesh's own matrix", 0],
  ])('is bound where its bone was, with %s', async (_, y) => {
    const file = new FbxFile();
    const raised = (name: string, by: number) => doubles(name, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, by, 0, 1]);
    const more = [raised('Transform', y), raised('TransformLink', 2)];
    file.skin(file.mesh('Pointer', POINTER).geometry, [
      { bone: file.model('Bone', { [T]: [0, 3, 0] }), points: [0], more },
    ]);
    expect((await open(file)).tip()).toEqual(near([1, 1, 0]));
  });

  it.each([
    [25, [0.5, 0, 0]],
    [75, [0.5, 1, 0]],
    [150, [-1, 4, 0]],
  ])('passes through an in-between shape at %i percent', async (percent, [x, y, z]) => {
    const file = new FbxFile();
    file.blendShape(file.mesh('Card').geometry, percent, { 50: [1, 0, 0], 100: [0, 2, 0] });
    expect((await open(file)).tip()).toEqual(near([x - 1, y - 1, z]));
  });

  it('turns its normals with a shape that has none of its own', async () => {
    const file = new FbxFile();
    file.mesh('Lid', [
      ...card(),
      ['Shape', ['Open'], [ints('Indexes', [2, 3]), doubles('Vertices', [0, -2, -2, 0, -2, -2])]],
    ]);
    const [{ array }] = (await open(file)).meshes[0].geometry.morphAttributes.normal!;
    // From +Z to +Y.
    expect([...array]).toEqual(near(Array(4).fill([0, 1, -1]).flat()));
  });

  it.each([
    ['Maya', ['Independent']],
    ['Blender', ['Child', 'Independent']],
  ])('hides its children as %s does', async (application, shown) => {
    const file = new FbxFile(application);
    const { model } = file.mesh('Hidden', card(), { Visibility: 0 });
    file.mesh('Child', card(), {}, model);
    file.mesh('Independent', card(), { 'Visibility Inheritance': 0 }, model);
    file.link(file.mesh('On a layer').model, file.add('CollectionExclusive', 'Off', 'DisplayLayer', { Show: 0 }));
    expect((await open(file)).shown).toEqual(shown);
  });

  it('says why a file of NURBS shows nothing', async () => {
    const file = new FbxFile();
    file.link(file.add('Geometry', '', 'NurbsSurface'), file.model('Vase'));
    await expect(open(file)).rejects.toThrow(/no triangles. object "Vase": NURBS/);
  });

  it.each([
    [0, 'coatColor', 0],
    [1, 'coatColor', 1],
    [0, 'coat', 1],
  ])('names the maps of a clear coat that shows: weight %i, %s', async (weight, property, count) => {
    const file = new FbxFile('Maya');
    file.texture(file.material(file.mesh('Car').model, { 'Maya|coat': weight }), `Maya|${property}`, 'coat.png');
    expect((await open(file)).problems).toEqual(Array(count).fill(expect.stringContaining('clear coat')));
  });

  it('says once what it cannot show', async () => {
    const file = new FbxFile('Maya');
    for (const name of 'ABCDE') file.mesh(name, [...card(), ['Smoothness', [3]], ['PreviewDivisionLevels', [2]]]);
    const { model } = file.mesh('Ground');
    const material = file.material(model);
    const layers = file.link(file.add('LayeredTexture', '', ''), material, 'DiffuseColor');
    for (const path of ['under.png', 'over.png']) file.texture(layers, undefined, path);
    for (const property of ['DisplacementColor', 'SpecularColor']) file.texture(material, property, 'other.png');
    file.animate(file.take('Blink').layer, model, 'Visibility', 'Visibility', { 0: 1, 1: 0 });
    const { problems, materials } = await open(file);
    expect(problems).toEqual([
      expect.stringMatching(/^warning: objects "A", "B", "C", "D" and 1 more: subdivision/),
      expect.stringMatching(/^warning: clip "Blink": objects do not appear/),
      expect.stringMatching(/^warning: material "Paint": displacement/),
      expect.stringMatching(/^warning: material "Paint": of a layered texture/),
    ]);
    expect(materials.at(-1)!.maps.albedoMap?.image).toBe(folder.path('under.png'));
  });
});
