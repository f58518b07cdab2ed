import { vec } from './kit/shapes';

/** Where things stand on the island, whose lawn is level at y = 0. Its front is towards +Z. */
export const ISLAND_RADIUS = 3.3;
export const TRAVELLER = vec(-0.45, 0, 2.2);
export const COTTAGE = vec(0.47, 0, -1.15);
export const COTTAGE_TURN = -6;
export const COTTAGE_SCALE = 0.9;
export const BARREL = vec(1.15, 0, 1.4);
export const LAMP_POST = vec(-2.58, 0, 1.5);
export const POND = vec(-1.75, 0, 1.85);
export const POND_RADIUS = 0.55;
/** The way that the pond drains, in radians from +Z towards +X. */
export const STREAM_ANGLE = -0.12;
