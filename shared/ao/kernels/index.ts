// AssemblyScript, compiled to WebAssembly SIMD by scripts/ao-kernels.ts. ../simd.ts is the caller's side.

export { smoothAlongContours } from './contours';
export { restoreContrast } from './contrast';
export { copyGutter, findExtents, setPatch } from './patch';
export { shrinkBlocks } from './shrink';

/** The first address that the caller may use for planes. */
export function heapBase(): usize {
  return __heap_base;
}
