import type { Finish, Piece } from '../kit/glb';
import { gatherClouds, raiseSmoke } from './clouds';
import { paintLawn, shapeCliff, shapeLawn } from './ground';
import { growFlowers, growGrass, growMushrooms, layFlagstones } from './meadow';
import { scatterRocks } from './rocks';
import { growBushes, growCrowns, growTrunks } from './trees';
import { floatLilies, pourWater } from './water';

export function buildIsland(): Piece[] {
  const stone: Finish = { name: 'Stone and bark' };
  const foliage: Finish = { name: 'Foliage' };
  const cloud: Finish = { name: 'Cloud' };
  const meadow: Finish = { name: 'Meadow' };
  return [
    { name: 'Lawn', finish: { name: 'Lawn', albedo: paintLawn(), roughness: 1 }, shape: shapeLawn() },
    { name: 'Cliff', finish: stone, shape: shapeCliff() },
    { name: 'Rocks', finish: stone, shape: scatterRocks() },
    { name: 'Flagstones', finish: stone, shape: layFlagstones() },
    { name: 'Trunks', finish: stone, shape: growTrunks() },
    { name: 'Crowns', finish: foliage, shape: growCrowns() },
    { name: 'Bushes', finish: foliage, shape: growBushes() },
    { name: 'Grass', finish: meadow, shape: growGrass() },
    { name: 'Flowers', finish: meadow, shape: growFlowers() },
    { name: 'Mushrooms', finish: meadow, shape: growMushrooms() },
    { name: 'Lilies', finish: meadow, shape: floatLilies() },
    { name: 'Water', finish: { name: 'Water', roughness: 0.1 }, shape: pourWater() },
    { name: 'Clouds', finish: cloud, shape: gatherClouds() },
    { name: 'Smoke', finish: cloud, shape: raiseSmoke() },
  ];
}
