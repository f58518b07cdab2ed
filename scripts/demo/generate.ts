import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'pathe';
import { serializeProject } from '#shared/document/project-file';
import { paintBrushStrokes } from './brush-strokes';
import { buildTraveller } from './character/traveller';
import { buildCottage } from './cottage/cottage';
import { paintArchedWindow } from './cottage/walls';
import { encodeGlb } from './kit/glb';
import { composeProject, FILES } from './project';
import { buildProps } from './props/props';
import { paintRoomAtlas, paintRoomCross } from './rooms/room-maps';
import { buildIsland } from './scenery/island';
import { bakeLawnOcclusion } from './scenery/occlusion';

const DEMO = resolve(import.meta.dirname, '../../assets/demo');
/** What stands firmly on the lawn. The traveller is left out, so that moving her leaves no stain. */
const OCCLUDERS = ['Rocks', 'Trunks', 'Bushes', 'Mushrooms', 'House', 'Tower', 'Footings', 'Barrel', 'Vase', 'Post'];

const [props, cottage, island] = [buildProps(), buildCottage(), buildIsland()];
const occluders = [...props, ...cottage, ...island].filter(({ name }) => OCCLUDERS.includes(name));

const makers: Record<string, () => Promise<Uint8Array> | Uint8Array | string> = {
  [FILES.traveller]: () => encodeGlb(buildTraveller()),
  [FILES.props]: () => encodeGlb(props),
  [FILES.cottage]: () => encodeGlb(cottage),
  [FILES.island]: () => encodeGlb(island),
  [FILES.occlusion]: () => bakeLawnOcclusion(occluders.map(({ shape }) => shape)),
  [FILES.window]: paintArchedWindow,
  [FILES.room]: paintRoomCross,
  'demo.celadon': () => serializeProject(composeProject(DEMO), resolve(DEMO, 'demo.celadon')),
  '../textures/room-atlas.png': paintRoomAtlas,
  '../textures/brush-strokes.png': paintBrushStrokes,
};

// `npm run demo -- glb celadon` writes only the files whose names contain one of those words.
const wanted = process.argv.slice(2);
for (const [name, make] of Object.entries(makers)) {
  if (wanted.length > 0 && !wanted.some((word) => name.includes(word))) continue;
  const [path, contents] = [resolve(DEMO, name), await make()];
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  console.log(`${name}: ${Math.ceil(contents.length / 1024)} kB`);
}
