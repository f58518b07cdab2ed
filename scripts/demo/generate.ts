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

function write(name: string, contents: Uint8Array | string): void {
  const path = resolve(DEMO, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  console.log(`${name}: ${Math.ceil(contents.length / 1024)} kB`);
}

const [props, cottage, island] = [buildProps(), buildCottage(), buildIsland()];
const occluders = [...props, ...cottage, ...island].filter(({ name }) => OCCLUDERS.includes(name));

write(FILES.traveller, await encodeGlb(buildTraveller()));
write(FILES.props, await encodeGlb(props));
write(FILES.cottage, await encodeGlb(cottage));
write(FILES.island, await encodeGlb(island));
write(FILES.occlusion, bakeLawnOcclusion(occluders.map(({ shape }) => shape)));
write(FILES.window, paintArchedWindow());
write(FILES.room, paintRoomCross());
write('demo.celadon', serializeProject(composeProject(DEMO), resolve(DEMO, 'demo.celadon')));
write('../textures/room-atlas.png', paintRoomAtlas());
write('../textures/brush-strokes.png', paintBrushStrokes());
