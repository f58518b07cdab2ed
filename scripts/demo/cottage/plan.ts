import { vec } from '../kit/shapes';

/** The cottage's measures, about the middle of its floor. One UV cell is one room. */
export const FOOTING = 0.16;
export const STOREY = 0.88;
export const HOUSE = { bay: 0.74, baysAcross: 3, baysDeep: 2, storeys: 2 };
export const TOWER = { centre: vec(1.65, 0, 0.3), radius: 0.74, bays: 6, storeys: 3 };

export const HALF_WIDTH = (HOUSE.bay * HOUSE.baysAcross) / 2;
export const HALF_DEPTH = (HOUSE.bay * HOUSE.baysDeep) / 2;
export const EAVES = FOOTING + STOREY * HOUSE.storeys;
export const TOWER_TOP = FOOTING + STOREY * TOWER.storeys;
export const CHIMNEY_TOP = vec(-0.65, EAVES + 1.42, -0.25);
export const HOUSE_TILING = [(HOUSE.baysAcross + HOUSE.baysDeep) * 2, HOUSE.storeys];

export const PLASTER = '#f7efdc';
export const TIMBER = '#966a4c';
export const MASONRY = '#b9b3ac';
