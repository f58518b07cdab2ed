/** Whether every word that was typed is somewhere in the texts, in any letter case. */
export function matchesSearch(search: string, ...texts: (string | undefined)[]): boolean {
  const haystack = texts.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
