/** The value below which `share` of the samples lie. Reorders the samples (Hoare's selection). */
export function quantile(samples: Float32Array, count: number, share: number): number {
  const rank = Math.min(count - 1, Math.floor(count * share));
  let low = 0;
  let high = count - 1;
  while (low < high) {
    const pivot = samples[rank];
    let i = low;
    let j = high;
    while (i <= j) {
      while (samples[i] < pivot) i++;
      while (samples[j] > pivot) j--;
      if (i > j) break;
      const swapped = samples[i];
      samples[i++] = samples[j];
      samples[j--] = swapped;
    }
    if (j < rank) low = i;
    if (rank < i) high = j;
  }
  return samples[rank];
}
