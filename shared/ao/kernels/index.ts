// AssemblyScript, compiled to WebAssembly SIMD by scripts/ao-kernels.ts. ../simd.ts is the caller's side.
// A plane is the address of width × height floats; both sides are multiples of 8.

export { smoothAlongContours } from './contours';
export { deepenCreases } from './creases';
export { shrinkBlocks } from './shrink';
export { structureTensor } from './tensor';

/** The first address that the caller may use for planes. */
export function heapBase(): usize {
  return __heap_base;
}
