import type { Environment, Project } from './project';
import type { Vec3 } from './values';

interface LightingRig {
  /** Degrees to the right of the camera, as seen from the subject: 0 lights it from the front, 180 from behind. */
  azimuth: number;
  elevation: number;
  sun: Pick<Project['sun'], 'color' | 'intensity'>;
  sky: Pick<Environment, 'zenith' | 'horizon' | 'ground' | 'ambientIntensity'>;
}

export const LIGHTING_RIGS = {
  noon: {
    azimuth: -50,
    elevation: 56,
    sun: { color: '#fffcf2', intensity: 1 },
    sky: { zenith: '#4f9be6', horizon: '#d9f0f2', ground: '#9fc6d2', ambientIntensity: 0.32 },
  },
  sunset: {
    azimuth: 68,
    elevation: 15,
    sun: { color: '#ffc48a', intensity: 1.05 },
    sky: { zenith: '#56549e', horizon: '#ffb388', ground: '#7d6296', ambientIntensity: 0.42 },
  },
  backlit: {
    azimuth: 160,
    elevation: 20,
    sun: { color: '#fff0d2', intensity: 1.15 },
    sky: { zenith: '#4d7fb4', horizon: '#f2d9b0', ground: '#66809c', ambientIntensity: 0.24 },
  },
  night: {
    azimuth: -75,
    elevation: 40,
    sun: { color: '#8fadff', intensity: 0.42 },
    sky: { zenith: '#0a1030', horizon: '#2d4478', ground: '#141c3c', ambientIntensity: 0.7 },
  },
} satisfies Record<string, LightingRig>;

export type RigName = keyof typeof LIGHTING_RIGS;
export const RIG_NAMES = Object.keys(LIGHTING_RIGS) as RigName[];

/** Sets the main light and the sky, relative to a camera that lies along `towardsCamera`. */
export function applyRig(project: Project, name: RigName, towardsCamera: Vec3): void {
  const { azimuth, elevation, sun, sky } = LIGHTING_RIGS[name];
  const direction = fromAngles(toAngles(towardsCamera).azimuth + azimuth, elevation);
  Object.assign(project.sun, sun, { direction });
  Object.assign(project.environment, sky, { sky: 'gradient', hideSky: false, ambientColor: '#ffffff' });
}

const RADIANS = Math.PI / 180;

/** Degrees: azimuth turns from +Z towards +X, elevation rises towards +Y. */
export function toAngles([x, y, z]: Vec3): { azimuth: number; elevation: number } {
  return { azimuth: Math.atan2(x, z) / RADIANS, elevation: Math.atan2(y, Math.hypot(x, z)) / RADIANS };
}

export function fromAngles(azimuth: number, elevation: number): Vec3 {
  const flat = Math.cos(elevation * RADIANS);
  return [Math.sin(azimuth * RADIANS) * flat, Math.sin(elevation * RADIANS), Math.cos(azimuth * RADIANS) * flat];
}
