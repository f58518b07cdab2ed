import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { digitsIn, framePath, refusalOf } from '#shared/video/formats';
import { cutClipOf, timingOf } from '#shared/video/timing';
import { toYuv } from '#shared/video/yuv';

describe("a video's timing", () => {
  it('by default ends one frame short of a whole turn and of a whole number of clips', () => {
    const clips = fc.double({ min: 0.2, max: 40, noNaN: true });
    fc.assert(
      fc.property(
        clips,
        fc.integer({ min: 5, max: 120 }),
        fc.constantFrom('camera', undefined),
        (clip, fps, turntable) => {
          const motion = { turntable, fps, holdsTime: false } as const;
          const { frames, at } = timingOf(motion, [clip]);
          const loops = at(frames).elapsed / clip;
          expect(at(0)).toEqual({ degrees: 0, elapsed: 0 });
          expect([at(frames).degrees, cutClipOf(motion, [clip])]).toEqual([turntable ? 360 : 0, undefined]);
          expect(loops).toBeCloseTo(turntable ? Math.round(loops) : 1, 9);
          expect(Math.abs(frames / fps - at(frames).elapsed)).toBeLessThanOrEqual(0.5 / fps + 1e-9);
        },
      ),
      { seed: 17 },
    );
  });

  it('keeps real time at a given length, and knows when that cuts a clip off', () => {
    const motion = { turntable: 'light', seconds: 4, fps: 25, holdsTime: false } as const;
    expect(timingOf(motion, [1.5]).at(25)).toEqual({ degrees: 90, elapsed: 1 });
    expect([cutClipOf(motion, [2, 1.5]), cutClipOf(motion, [2, 0.8])]).toEqual([1.5, undefined]);
    expect(timingOf({ ...motion, holdsTime: true }, [1.5]).at(25)).toEqual({ degrees: 90, elapsed: 0 });
  });
});

it("numbers only the last run of # in a file's own name", () => {
  expect(framePath('/C# $&/take#2-###.png', 8)).toBe('/C# $&/take#2-009.png');
  expect(framePath('/a/#.png', 99)).toBe('/a/100.png');
  expect([digitsIn('/a##/b.png'), digitsIn('/a/b-####.PNG')]).toEqual([0, 4]);
});

it('refuses what a format cannot hold, and no more', () => {
  const video = { format: 'mp4', width: 2160, height: 3840, fps: 60, transparent: false } as const;
  expect(refusalOf(video)).toBeUndefined();
  expect(refusalOf({ ...video, width: 3840 })).toMatch('4096×2304');
  expect(refusalOf({ ...video, width: 8 })).toMatch('from 16');
  expect(refusalOf({ ...video, format: 'gif' })).toMatch('at most 50');
});

it.each([
  [
    [255, 255, 255],
    [235, 128, 128],
  ],
  [
    [0, 0, 0],
    [16, 128, 128],
  ],
  [
    [255, 0, 0],
    [63, 102, 240],
  ],
  [
    [0, 255, 0],
    [173, 42, 26],
  ],
  [
    [0, 0, 255],
    [32, 240, 118],
  ],
])('codes %j as in the colour bars of BT.709', (rgb, yuv) => {
  expect([...toYuv(Uint8Array.of(...rgb, 255), 1, 1, false)]).toEqual(yuv);
});
