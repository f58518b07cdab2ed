import type { Role } from '#shared/document/project';
import type { Values } from '#shared/document/values';
import type { Assets } from '../assets/assets';
import type { VeilCode } from './assemble';
import type { Programs } from './programs';
import type { ShaderVersions } from './shader-versions';
import type { TimeSlice } from './time-slice';

/** What all materials and effects share in one update. */
export interface ShadingContext {
  assets: Assets;
  programs: Programs;
  versions: ShaderVersions;
  slice: TimeSlice;
  globals: Values;
  /** The early effects' code for the late surfaces of each role. */
  veils: Record<Role, VeilCode[]>;
  /** Grows whenever anything has finished loading, compiling or being derived. */
  revision: number;
}
