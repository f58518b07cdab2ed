/** A name of up to this many characters is shown as it is. */
const SHORT_ENOUGH = 13;
/** So is one of plain words that fits a row, since dropping one of those garbles it. */
const PHRASE = /^[\p{L}\p{M} ]{1,20}$/u;
const SEPARATORS = /[\s_.:|/\\-]+/;
/** Digits with at most one letter before them, as in `001` or `N00`. */
const CODE = /^\p{L}?\d+$/u;

/**
 * For each name, the part that tells it from the others: `N00_000_00_EyeIris_00_EYE (Instance)` becomes `EyeIris`.
 * Different names never give the same text.
 */
export function shortNames(names: Iterable<string>): Map<string, string> {
  const all = [...new Set(names)];
  if (all.length < 2 || all.every(isShort)) return new Map(all.map((name) => [name, name]));
  const split = all.map((name) => ({ name, tokens: name.split(SEPARATORS).filter(Boolean) }));
  const counts = new Map<string, number>();
  for (const { tokens } of split) for (const token of new Set(tokens)) counts.set(token, (counts.get(token) ?? 0) + 1);

  const entries = split.map((entry): Entry => ({ ...entry, kept: stemOf(entry, counts, all.length) }));
  for (const alike of Map.groupBy(entries, wordsOf).values()) tellApart(alike);
  const texts = Map.groupBy(entries, textOf);
  const given = new Set(all);
  const shortened = new Map<string, string>();
  for (const [text, alike] of texts)
    for (const { name } of alike) shortened.set(name, alike.length > 1 || given.has(text) ? name : text);
  return shortened;
}

interface Entry {
  name: string;
  tokens: string[];
  /** The places of the tokens to show. */
  kept: Set<number>;
}

function isShort(name: string): boolean {
  return name.length <= SHORT_ENOUGH;
}

function textOf({ name, tokens, kept }: Entry): string {
  const isWhole = kept.size === 0 || kept.size === tokens.length;
  return isWhole ? name : tokens.filter((_, at) => kept.has(at)).join(' ');
}

function wordsOf({ tokens, kept }: Entry): string {
  return tokens.filter((token, at) => kept.has(at) && !CODE.test(token)).join(' ');
}

/** Leaves out what it shares with others, the most widespread first, but never its rarest word. */
function stemOf({ name, tokens }: Omit<Entry, 'kept'>, counts: Map<string, number>, total: number): Set<number> {
  const kept = new Set(tokens.keys());
  if (isShort(name) || PHRASE.test(name)) return kept;
  const countAt = (at: number): number => counts.get(tokens[at])!;
  const places = [...kept].sort((a, b) => countAt(b) - countAt(a) || b - a);
  const rarest = places.findLast((at) => !CODE.test(tokens[at])) ?? places.at(-1)!;
  const isNoise = (at: number): boolean =>
    (countAt(at) > 1 && CODE.test(tokens[at])) ||
    countAt(at) >= Math.min(total, Math.max(3, total / 4)) ||
    (!CODE.test(tokens[at]) && tokens[rarest].toLowerCase().startsWith(tokens[at].toLowerCase()));

  for (const at of places) if (at !== rarest && isNoise(at)) kept.delete(at);
  for (const at of places)
    if (at !== rarest && countAt(at) > 1 && !isShort(textOf({ name, tokens, kept }))) kept.delete(at);
  return kept;
}

/** Brings back as few tokens as it can: each time the one that differs most, counted from the names' ends. */
function tellApart(alike: Entry[]): void {
  if (alike.length < 2) return;
  const tokenAt = ({ tokens }: Entry, back: number): string => tokens.at(-back) ?? '';
  const longest = alike.reduce((most, { tokens }) => Math.max(most, tokens.length), 0);
  let best = { back: 0, kinds: 1, length: 0 };
  for (let back = 1; back <= longest; back++) {
    const [kinds, { length }] = [new Set(alike.map((entry) => tokenAt(entry, back))).size, tokenAt(alike[0], back)];
    if (kinds > best.kinds || (kinds > 1 && kinds === best.kinds && length > best.length))
      best = { back, kinds, length };
  }
  if (best.kinds === 1) return;
  for (const { tokens, kept } of alike) if (best.back <= tokens.length) kept.add(tokens.length - best.back);
  for (const rest of Map.groupBy(alike, (entry) => tokenAt(entry, best.back)).values()) tellApart(rest);
}
