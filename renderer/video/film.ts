import type { Project } from '#shared/document/project';
import type { Picture } from '#shared/ipc';
import { storedSizeOf, type VideoFormat } from '#shared/video/formats';
import type { SavedVideo } from '#shared/video/requests';
import { timingOf, type Motion } from '#shared/video/timing';
import type { Engine } from '../engine/engine';
import { request } from '../host/main-process';
import { detourAround } from '../engine/detour';
import { openSink, type FrameSink } from './frame-sink';
import { playingClips, shotAt, type Shot } from './shot';

export interface Filming extends Motion {
  format: VideoFormat;
  transparent: boolean;
}

export interface Crew {
  engine: Engine;
  /** Has the engine follow this project. */
  show(project: Project): void;
  /** The picture is the last one drawn, and is gone once this returns. */
  onProgress(done: number, frames: number, picture: Picture): void;
  signal?: AbortSignal;
}

/** Drawing waits once this many frames are still being encoded, which is why memory does not grow. */
const MAX_UNWRITTEN = 4;
/** A GIF's palette is chosen from this many small pictures, evenly spread. */
const SAMPLES = { count: 12, pixels: 50_000 };

/** Draws and saves a video. Gives nothing, and leaves nothing, if the user chooses no file or cancels. */
export async function film(first: Shot, filming: Filming, crew: Crew): Promise<SavedVideo | undefined> {
  const { format, fps, transparent, turntable } = filming;
  const { engine, signal } = crew;
  const { frames, at } = timingOf(filming, playingClips(first.project, engine.status));
  const size = storedSizeOf({ ...first.frame, ...filming });
  const detour =
    turntable === 'camera' ? detourAround(engine.scene.obstaclesOnOrbit(first.frame), first.frame.camera) : undefined;
  let shown: Project | undefined;

  function draw(index: number, scale = 1): Promise<Picture> {
    signal?.throwIfAborted();
    const { project, frame } = shotAt(first, turntable, at(index), detour);
    if (project !== shown) crew.show((shown = project));
    const [width, height] = [size.width, size.height].map((side) => Math.ceil(side * scale));
    return engine.capture({ ...frame, width, height, pixelRatio: frame.pixelRatio * scale }, transparent, true);
  }

  async function drawSamples(): Promise<Uint8Array[]> {
    const count = Math.min(SAMPLES.count, frames);
    const scale = Math.min(Math.sqrt(SAMPLES.pixels / (size.width * size.height)), 1);
    const samples: Uint8Array[] = [];
    while (samples.length < count)
      samples.push((await draw(Math.floor((samples.length * frames) / count), scale)).rgba);
    return samples;
  }

  if (!(await request('video:begin', { format, frames }))) return undefined;
  let sink: FrameSink | undefined;
  try {
    sink = openSink({
      ...size,
      format,
      fps,
      transparent,
      frames,
      samples: format === 'gif' ? await drawSamples() : [],
    });
    const unwritten: Promise<void>[] = [];
    for (let index = 0; index < frames; index++) {
      const picture = await draw(index);
      crew.onProgress(index + 1, frames, picture);
      unwritten.push(sink.add(picture, index));
      // A failure is thrown when its turn comes.
      unwritten.at(-1)!.catch(() => undefined);
      if (unwritten.length >= MAX_UNWRITTEN) await unwritten.shift();
      // Drawing blocks the page, which has answers to take and a Cancel button to serve.
      await new Promise((later) => setTimeout(later));
    }
    await Promise.all([...unwritten, sink.finish()]);
    signal?.throwIfAborted();
    return await request('video:finish');
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    sink?.close();
    await request('video:discard');
  }
}
