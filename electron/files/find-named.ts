/** The item of that name, or else the first whose name differs only in letter case or in how its accents are encoded. */
export function findNamed<Item>(items: Item[], nameOf: (item: Item) => string, typed: string): Item | undefined {
  const folded = (name: string): string => name.normalize().toLowerCase();
  return items.find((item) => nameOf(item) === typed) ?? items.find((item) => folded(nameOf(item)) === folded(typed));
}
