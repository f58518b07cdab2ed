import type { ShaderDefinition } from '#shared/shader/definition';
import type { HangGuard } from './asset-host';

const POLL_MS = 20;

/** What a frame has to get through. */
export interface Workload {
  pixels: number;
  triangles: number;
  textureBytes: number;
}

/** Call before drawing with users' shaders. Resolves once the GPU has finished, or the context is lost. */
export async function watchFrame(
  gl: WebGL2RenderingContext,
  guard: HangGuard,
  shaders: ShaderDefinition[],
  workload: Workload,
): Promise<void> {
  const end = guard.begin(shaders, processorSecondsFor(workload));
  // By now the caller has sent its draws.
  await undefined;
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED)
    await new Promise((later) => setTimeout(later, POLL_MS));
  gl.deleteSync(fence);
  end(!gl.isContextLost());
}

/** Over ten times what the demo's look needs for such a frame in software. */
function processorSecondsFor({ pixels, triangles, textureBytes }: Workload): number {
  return 20 + pixels / 20_000 + triangles / 50_000 + textureBytes / 25e6;
}
