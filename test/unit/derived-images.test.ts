import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Claims } from '../../renderer/engine/assets/claims';
import { DerivedImages } from '../../renderer/engine/assets/derived/derived-images';
import { PLAIN_LAYOUT } from '../../renderer/engine/assets/derived/island-uvs';

const imageNamed = (name: string): any => ({ name, portable: name, dispose: vi.fn() });

/** The jobs wait for the test, which plays the host. */
function setUp() {
  const jobs: any[] = [];
  const derive = (job: unknown, signal: AbortSignal, onProgress: unknown) =>
    new Promise<ArrayBuffer>((finish, fail) => jobs.push({ job, signal, onProgress, finish, fail }));
  const claims = new Claims();
  const images = new DerivedImages({ derive }, { decode: async (name) => imageNamed(String(name)) }, claims, () => {});
  const use = (source: any, settings?: any, more = {}): any => {
    const user = { modelId: 'model', material: 'Oak', file: '/ao.png', parts: [], layout: PLAIN_LAYOUT, ...more };
    return images.use({ recipe: 'cleanOcclusion', source, settings, user });
  };
  async function update(...[source, settings]: Parameters<typeof use>) {
    await vi.runAllTimersAsync();
    const shown = use(source, settings);
    images.sweep(true);
    await vi.runAllTimersAsync();
    return shown;
  }
  return { jobs, claims, images, use, update };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it('shows the source until its one job has finished, with progress', async () => {
  const { jobs, images, update } = setUp();
  const raw = imageNamed('raw');
  expect(await update(raw, { strength: 1 })).toBe(raw);
  jobs[0].onProgress(0.4);
  expect([images.isBusy, images.summaries[0].progress]).toEqual([true, 0.4]);
  jobs[0].finish('clean');
  expect((await update(raw, { strength: 1 })).name).toBe('clean');
  expect([jobs.length, images.isBusy, await update(raw, undefined)]).toEqual([1, false, raw]);
});

it('keeps the last face shadow map on show through a save and a cancel, and starts again at the next save', async () => {
  const { jobs, images } = setUp();
  async function update(mask: any) {
    const user: any = { modelId: 'model', material: 'Face', file: '/face-090.png', masks: { fingerprint: mask.name } };
    const shown: any = images.use({ recipe: 'faceShadow', source: mask, settings: {}, user });
    images.sweep(true);
    await vi.runAllTimersAsync();
    return shown.name;
  }
  const [first, second, third] = ['first', 'second', 'third'].map(imageNamed);
  await update(first);
  jobs[0].finish('map');
  await vi.runAllTimersAsync();
  expect(await update(second)).toBe('map');
  images.cancel('faceShadow');
  expect([jobs[1].signal.aborted, images.isBusy, await update(second), jobs.length]).toEqual([true, false, 'map', 2]);
  expect(images.problems).toMatchObject([{ file: '/face-090.png', message: expect.stringContaining('cancelled') }]);
  await update(third);
  expect([jobs.length, images.problems]).toEqual([3, []]);
});

it('cancels a job that is overtaken or no longer wanted, and frees results', async () => {
  const { jobs, images, update } = setUp();
  const raw = imageNamed('raw');
  await update(raw, { strength: 1 });
  await update(raw, { strength: 2 });
  expect(jobs.map(({ signal }) => signal.aborted)).toEqual([true, false]);
  jobs[1].finish('new');
  jobs[0].finish('old');
  const shown = await update(raw, { strength: 3 });
  images.sweep(true);
  expect([shown.name, jobs[2].signal.aborted, shown.dispose.mock.calls.length, images.summaries]).toEqual([
    'new',
    true,
    1,
    [],
  ]);
});

it('keeps the last result after a failure, and names the file', async () => {
  const { jobs, images, update } = setUp();
  await update(imageNamed('first'), {});
  jobs[0].finish('clean');
  const saved = imageNamed('second');
  expect(await update(saved, {})).toBe(saved);
  jobs[1].fail(new Error('no memory'));
  expect((await update(saved, {})).name).toBe('clean');
  expect(images.problems).toEqual([{ severity: 'error', file: '/ao.png', message: 'cannot be cleaned: no memory' }]);
});

it('has one job for each source and channel, and none while more may be loading', async () => {
  const { jobs, images, use } = setUp();
  const [first, second] = ['first', 'second'].map(imageNamed);
  for (const isComplete of [false, true]) {
    expect(jobs).toEqual([]);
    for (const source of [first, second, first]) use(source, {}, { file: undefined });
    use(first, {}, { file: undefined, channel: 'g' });
    images.sweep(isComplete);
    await vi.runAllTimersAsync();
  }
  expect(jobs.map(({ job }) => [job.image, job.channel])).toEqual([
    ['first', undefined],
    ['second', undefined],
    ['first', 'g'],
  ]);
});

it('drops an image whose last use was a rehearsal of the other role', async () => {
  const { claims, images, use, update } = setUp();
  const raw = imageNamed('raw');
  await update(raw, {});
  claims.withhold(() => use(raw, {}));
  images.sweep(true);
  expect([images.summaries, images.isBusy]).toEqual([[], false]);
});
