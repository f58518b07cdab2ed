import { describe, expect, it } from 'vitest';
import { Claims, Reusable } from '../../renderer/engine/assets/claims';
import { ResourceCache } from '../../renderer/engine/assets/resources';
import { uniqueNames } from '#shared/model/names';

describe('names in a model', () => {
  const named = (...names: string[]) => [
    ...uniqueNames(
      names.map((name) => ({ name })),
      ({ name }) => name,
    ).values(),
  ];

  it('are numbered from the second, past those that are taken', () => {
    expect(named('a', 'b', 'a', 'a (3)', 'a', 'a (2)')).toEqual(['a', 'b', 'a (2)', 'a (3)', 'a (4)', 'a (2) (2)']);
  });

  it('stay the same for an item that is used again', () => {
    const [first, second] = [{}, {}];
    expect([...uniqueNames([first, second, first], () => 'a')]).toEqual([
      [first, 'a'],
      [second, 'a (2)'],
    ]);
  });
});

describe('claims', () => {
  it('are renewed, through nested work, while its basis stands', () => {
    const claims = new Claims();
    const [outer, inner] = [new Reusable(claims), new Reusable(claims)];
    const log: string[] = [];
    function update(outerBasis: number) {
      outer.get([outerBasis], () => {
        log.push('outer work');
        inner.get([], () => (log.push('inner work'), claims.make(() => log.push('claim'))));
      });
      return log.splice(0);
    }
    expect([1, 1, 2, 2].map(update)).toEqual([
      ['outer work', 'inner work', 'claim'],
      ['claim'],
      ['outer work', 'claim'],
      ['claim'],
    ]);
  });
});

describe('a resource', () => {
  function setUp() {
    const claims = new Claims();
    const cache = new ResourceCache(claims, () => undefined);
    const [file, log] = [{ text: 'one' }, [] as string[]];
    const use = () =>
      cache.use('key', '/a.txt', async (dependOn) => {
        dependOn('/a.txt');
        const { text } = file;
        if (!text) throw new Error('it is empty');
        return {
          fingerprint: text,
          build: () => (log.push(`build ${text}`), { text, dispose: () => log.push(`free ${text}`) }),
        };
      });
    async function save(text: string) {
      file.text = text;
      const [resource] = cache.dependingOn('/a.txt');
      resource.reload();
      await resource.loading;
    }
    return { claims, cache, log, use, save };
  }

  it('builds its first value while its fingerprint is still being taken', async () => {
    let give!: (fingerprint: string) => void;
    const fingerprint = new Promise<string>((resolve) => (give = resolve));
    let builds = 0;
    const build = () => (give('same'), ++builds);
    const resource = setUp().cache.use('key', 'name', async () => ({ fingerprint, build }));
    await resource.loading;
    resource.reload();
    await resource.loading;
    expect([resource.value, builds]).toEqual([1, 1]);
  });

  it('builds nothing from a reading that a newer save has overtaken', async () => {
    const { log, use, save } = setUp();
    await use().loading;
    await Promise.all([save('half'), save('whole')]);
    expect(log).toEqual(['build one', 'build whole', 'free one']);
  });

  it('asks for no update while it is only held, and for one when it is let go', async () => {
    let changes = 0;
    const cache = new ResourceCache(new Claims(), () => changes++);
    const resource = cache.use('key', 'name', async () => ({ fingerprint: '', build: () => 1 }));
    expect([await cache.hold([resource], () => changes), changes]).toEqual([0, 1]);
  });

  it('skips a save of the same contents, and keeps its last good value', async () => {
    const { log, use, save } = setUp();
    const resource = use();
    await resource.loading;
    await save('one');
    await save('');
    expect([resource.value?.text, resource.problems[0].message]).toEqual(['one', 'it is empty']);
    await save('two');
    expect([log, resource.problems]).toEqual([['build one', 'build two', 'free one'], []]);
  });

  it('lives for as long as its claim is renewed', async () => {
    const { claims, cache, log, use } = setUp();
    const [resource, renew] = claims.record(use);
    await resource.loading;
    cache.sweep();
    renew();
    cache.sweep();
    expect(log).toEqual(['build one']);
    cache.sweep();
    expect(log).toEqual(['build one', 'free one']);
  });
});
