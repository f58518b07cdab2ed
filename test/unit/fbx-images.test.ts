import { describe, expect, it } from 'vitest';
import { FbxFile, type FbxRecord } from '../support/fbx';
import { useFbx } from './fbx-fixtures';

const { folder, open } = useFbx();

describe("an FBX file's images", () => {
  it('are told apart by their folders, and only the lesser ones may be missing', async () => {
    const file = new FbxFile();
    const material = file.material(file.mesh('Card').model);
    const paths = {
      DiffuseColor: 'a\\Map.png',
      EmissiveColor: 'b\\Map.png',
      TransparentColor: 'gone.png',
      Bump: 'lost.png',
    };
    for (const [property, path] of Object.entries(paths)) file.texture(material, property, path);
    const [first, second] = ['a/map.png', 'b/map.png'].map((name) => folder.write(name, ''));
    const { materials, problems } = await open(file);
    expect(materials[0].maps).toMatchObject({
      albedoMap: { image: first },
      emissionMap: { image: second },
      opacityMap: { image: folder.path('gone.png') },
    });
    expect(problems).toEqual([expect.stringMatching(/^warning: the image "lost.png" is missing/)]);
  });

  it("are found in the last folder of a path from the author's machine", async () => {
    const file = new FbxFile();
    const image = folder.write('Maps/bark.png', '');
    file.texture(file.material(file.mesh('Tree').model), 'DiffuseColor', 'C:\\Art\\Tree\\Maps\\bark.png');
    expect((await open(file)).materials[0].maps.albedoMap?.image).toBe(image);
  });

  it('are a warning when Blender never saved them', async () => {
    const file = new FbxFile('Blender');
    const paths: FbxRecord[] = [
      ['FileName', [folder.path()]],
      ['RelativeFilename', ['.']],
    ];
    file.link(file.add('Texture', '', '', {}, paths), file.material(file.mesh('Card').model), 'DiffuseColor');
    expect((await open(file)).problems).toEqual([
      expect.stringMatching(/^warning: material "Paint": textures with no image/),
    ]);
  });

  it('are not guessed at when named in an old code page', async () => {
    const file = new FbxFile();
    file.texture(file.material(file.mesh('Card').model), 'DiffuseColor', 'tête.png');
    folder.write('t\ufffdte.png', '');
    const { materials, problems } = await open(Buffer.from(file.text().toString(), 'latin1'));
    expect([materials[0].maps.albedoMap, problems]).toEqual([undefined, [expect.stringMatching(/old code page/)]]);
  });
});
