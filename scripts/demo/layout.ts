import { vec } from './kit/shapes';

/** Where things stand on the island, whose lawn is level at y = 0. The hero camera looks along -Z. */
export const ISLAND_RADIUS = 3.3;
export const TRAVELLER = vec(-0.1, 0, 2.15);
export const COTTAGE = vec(0.35, 0, -1.35);
export const COTTAGE_TURN = -14;
export const BARREL = vec(1.3, 0, 1.25);
export const LAMP_POST = vec(-1.3, 0, 0.75);
export const POND = vec(-1.75, 0, 1.75);
export const POND_RADIUS = 0.62;
