/** The keys whose values are set, for a table of losses, notes or switches, each with its condition. */
export function present(conditions: Record<string, unknown>): string[] {
  return Object.keys(conditions).filter((key) => conditions[key]);
}
