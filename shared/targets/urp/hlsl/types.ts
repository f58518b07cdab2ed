import type { Type } from '../../../shader/syntax/tree';
import { shapeOf } from '../../../shader/syntax/types';
import type { Printer } from '../../translate/dialect';

/** GLSL's columns become HLSL's rows, so constructors and `m[i]` stay as they are, and only products turn round. */
export function typeName(name: string): string | undefined {
  const shape = shapeOf({ name });
  if (!shape) return undefined;
  const { scalar, columns, rows } = shape;
  return columns > 1 ? `${scalar}${columns}x${rows}` : rows > 1 ? `${scalar}${rows}` : scalar;
}

export function isMatrix(type: Type): boolean {
  return (shapeOf(type)?.columns ?? 1) > 1;
}

/** 0, 1 … up to `count`, each printed and with commas between. */
export function listOf(count: number, print: (at: number) => string, separator = ', '): string {
  return Array.from({ length: count }, (_, at) => print(at)).join(separator);
}

/** WebGL starts every variable at zero, and shaders come to depend on it. */
export function zeroOf(type: Type, printer: Printer): string {
  if (type.length !== undefined)
    return `{ ${listOf(type.length, () => zeroOf({ ...type, length: undefined }, printer))} }`;
  return { float: '0.0', int: '0', uint: '0u', bool: 'false' }[type.name] ?? `(${printer.type(type)})0`;
}

/** HLSL has no array values, so one that is returned or built on the spot travels in a struct, as `values`. */
export function arrayWrapper(type: Type, printer: Printer): string {
  const name = `CeladonArray_${printer.type(type)}_${type.length}`;
  const values = printer.declarator(type, 'values');
  printer.helper(
    `struct ${name} { ${values}; };\n${name} Wrap${name}(${values}) { ${name} made; made.values = values; return made; }`,
    type,
  );
  return name;
}
