import type { Loss } from './scene';

/** One sentence for all who lose the same, since a character's materials mostly do. Those who lose nothing come last. */
export function sharedLosses(losses: Loss[], nameOf: (subject: string) => string): string[] {
  const sorted = [...losses].sort((a, b) => Number(a.lost.length === 0) - Number(b.lost.length === 0));
  return [...Map.groupBy(sorted, ({ lost }) => lost.join(', ') || 'nothing')].map(([lost, alike]) => {
    const names = alike.map(({ subject }) => nameOf(subject));
    const last = names.pop()!;
    return `${names.length > 0 ? `Each of ${names.join(', ')} and ` : ''}${last} loses ${lost}`;
  });
}
