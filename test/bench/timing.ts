export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function verdict(ratio: number, target: number) {
  return `${ratio.toFixed(2)} × (${ratio <= target ? 'within' : 'MISSES'} ${target} ×)`;
}
