import { ROLES, type Role } from '#shared/document/project';
import { isSameValue } from '#shared/document/values';
import { veilsRole } from '#shared/shader/veil';
import { userCode, veilPrefix, type UserCode, type VeilCode } from './assemble';
import type { ShadingContext } from './context';
import type { ScreenEffect } from './screen-effect';

type Veils = ShadingContext['veils'];

export const NO_VEILS: Veils = { foreground: [], background: [] };

/** Gives `earlier` again unless the code differs, since every material is built anew when it does. */
export function veilsOf(early: ScreenEffect[], earlier: Veils): { veils: Veils; uniforms: Record<string, unknown> } {
  const covers = ({ shader, bound: { switches }, layers }: ScreenEffect, role: Role): boolean =>
    veilsRole({ shader, switches, layers, placement: 'beforeTransparent' }, role);
  const veiling = early.filter((effect) => ROLES.some((role) => covers(effect, role)));
  const codeFor = (role: Role): VeilCode[] =>
    veiling.flatMap((effect, index) => (covers(effect, role) ? { ...userCode(effect.bound), index } : []));
  const veils = { foreground: codeFor('foreground'), background: codeFor('background') };
  const isSame = ROLES.every(
    (role) =>
      veils[role].length === earlier[role].length && veils[role].every((one, at) => isSameCode(one, earlier[role][at])),
  );
  const uniforms = veiling.flatMap(({ bound }, index) =>
    Object.entries(bound.uniforms).map(([name, value]) => [veilPrefix(index) + name, value]),
  );
  return { veils: isSame ? earlier : veils, uniforms: Object.fromEntries(uniforms) };
}

function isSameCode({ shader, ...rest }: UserCode, { shader: otherShader, ...otherRest }: UserCode): boolean {
  return shader === otherShader && isSameValue(rest, otherRest);
}
