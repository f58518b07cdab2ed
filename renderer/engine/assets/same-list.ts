/** By the identity of their entries. */
export function isSameList(a: unknown[], b: unknown[]): boolean {
  return a.length === b.length && a.every((entry, at) => entry === b[at]);
}
