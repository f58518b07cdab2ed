/** Served by the `aoKernels` plugin of scripts/ao-kernels.ts. */
declare module 'virtual:ao-kernels' {
  const kernels: Uint8Array;
  export default kernels;
}
