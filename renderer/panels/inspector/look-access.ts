import type { Look, Role } from '#shared/document/project';
import { storedValue, valueForRole } from '#shared/shader/parameter-values';
import { accessTo, routed, type ParameterAccess } from '../../controls/parameter-access';
import { useDocument } from '../../stores/document';
import { useShaderEdits } from '../../stores/shader-edits';

export function globalAccess(): ParameterAccess {
  const doc = useDocument();
  return accessTo(doc.project.globals, (change) => doc.edit(({ globals }) => change(globals)));
}

/** Edits a per-role parameter for `role` alone, and any other for both roles. */
export function lookAccess(look: Look, role: Role): ParameterAccess {
  const edits = useShaderEdits();
  return routed((parameter) => {
    if (parameter.global) return globalAccess();
    const isPerRole = (storedValue(parameter, look.backgroundValues) ?? parameter.backgroundDefault) !== undefined;
    const field = isPerRole && role === 'background' ? 'backgroundValues' : 'values';
    return {
      ...accessTo(look[field], (change) => edits.editLook((draft) => change(draft[field]))),
      read: () => valueForRole(parameter, look, role, {}),
      badge: () => (isPerRole ? (role === 'background' ? 'BG' : 'FG') : undefined),
    };
  });
}
