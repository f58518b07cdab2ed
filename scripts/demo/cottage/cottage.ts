import type { Finish, Piece } from '../kit/glb';
import { pose } from '../kit/shapes';
import { COTTAGE, COTTAGE_SCALE, COTTAGE_TURN } from '../layout';
import { castFinial, tileHouseRoof, tileTowerRoof } from './roofs';
import { hangDoor, joinTimbers, layFootings, plantWindowBoxes, raiseCurvedWall, raiseFlatWalls } from './walls';

export function buildCottage(): Piece[] {
  const fabric: Finish = { name: 'Tile and timber' };
  const pieces: Piece[] = [
    { name: 'House', finish: { name: 'Flat wall', keepsUvs: true }, shape: raiseFlatWalls() },
    { name: 'Tower', finish: { name: 'Curved wall', keepsUvs: true }, shape: raiseCurvedWall() },
    { name: 'Roof', finish: fabric, shape: tileHouseRoof() },
    { name: 'Spire', finish: fabric, shape: tileTowerRoof() },
    { name: 'Timbers', finish: fabric, shape: joinTimbers() },
    { name: 'Footings', finish: fabric, shape: layFootings() },
    { name: 'Door', finish: fabric, shape: hangDoor() },
    { name: 'Planters', finish: fabric, shape: plantWindowBoxes() },
    { name: 'Finial', finish: { name: 'Brass', metalness: 0.7, roughness: 0.35 }, shape: castFinial() },
  ];
  for (const { shape } of pieces) shape.applyMatrix4(pose(COTTAGE, [0, COTTAGE_TURN, 0], COTTAGE_SCALE));
  return pieces;
}
