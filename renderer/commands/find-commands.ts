// Ranks commands by what was typed: words in any order, their starts, initials, other words for them, and slips.

export interface Findable {
  id: string;
  label?: string;
  path: string[];
  accelerator?: string;
  key?: string;
  enabled?: boolean;
}

/** A typed word, and those of Celadon's that it may stand for. */
interface Term {
  text: string;
  meant: string[];
}

/** What other programs call things, and Celadon's words for them. */
const OTHER_WORDS: Record<string, string[]> = {
  screenshot: ['picture', 'snapshot'],
  render: ['picture', 'video'],
  image: ['picture'],
  png: ['picture'],
  movie: ['video'],
  mp4: ['video'],
  gif: ['video'],
  turntable: ['turn', 'video'],
  concept: ['reference'],
  art: ['reference'],
  delete: ['remove'],
  remove: ['delete'],
  exit: ['quit'],
  hotkeys: ['shortcuts'],
  keyboard: ['shortcuts'],
  help: ['shortcuts'],
  import: ['model', 'open'],
  load: ['open'],
  lamp: ['light'],
  sun: ['light'],
  sky: ['lighting'],
  hdri: ['lighting'],
  errors: ['problems'],
  console: ['problems'],
  fps: ['statistics'],
  stats: ['statistics'],
  zoom: ['frame'],
  pause: ['play'],
  perspective: ['orthographic'],
  color: ['colour'],
};

const SCORES = { word: 10, start: 8, initials: 6, otherWord: 5, inside: 4, slip: 3, scattered: 2 };
/** A menu's name counts for less than the command's own. */
const PATH_SHARE = 0.6;
const BONUSES = { shortcut: 100, wholeLabel: 10, labelStart: 2, recent: 1.5, unavailable: -3.5, eachWord: -0.1 };

/** Best first. With nothing typed, the `recent` ids come first and the rest keep their order. */
export function findCommands<Item extends Findable>(commands: Item[], typed: string, recent: string[] = []): Item[] {
  const terms = wordsOf(typed).map(toTerm);
  const recency = ({ id }: Item): number => (recent.includes(id) ? 1 - recent.indexOf(id) / recent.length / 2 : 0);
  if (!typed.trim()) return [...commands].sort((a, b) => recency(b) - recency(a));

  return commands
    .map((command) => ({
      command,
      score: scoreOf(command, terms) + (hasShortcut(command, typed) ? BONUSES.shortcut : 0),
    }))
    .filter(({ score }) => score > 0)
    .map(({ command, score }) => ({
      command,
      score: score + recency(command) * BONUSES.recent + (command.enabled === false ? BONUSES.unavailable : 0),
    }))
    .sort((a, b) => b.score - a.score)
    .map(({ command }) => command);
}

function toTerm(text: string): Term {
  const isMeant = (word: string): boolean => word === text || (text.length > 3 && word.startsWith(text));
  return { text, meant: Object.entries(OTHER_WORDS).flatMap(([word, ours]) => (isMeant(word) ? ours : [])) };
}

/** 0 unless every term is found. */
function scoreOf({ label = '', path }: Findable, terms: Term[]): number {
  const [own, menus] = [wordsOf(label), path.flatMap(wordsOf)];
  const scores = terms.map((term) =>
    Math.max(
      termScore(term, own),
      termScore(term, menus) * PATH_SHARE,
      joinedScore(term.text, [...menus, ...own]) * PATH_SHARE,
    ),
  );
  if (terms.length === 0 || scores.includes(0)) return 0;
  const [typed, whole] = [terms.map(({ text }) => text).join(''), own.join('')];
  const bonus = whole === typed ? BONUSES.wholeLabel : whole.startsWith(typed) ? BONUSES.labelStart : 0;
  return Math.max(
    scores.reduce((sum, score) => sum + score, bonus + own.length * BONUSES.eachWord),
    Number.MIN_VALUE,
  );
}

function termScore({ text: term, meant }: Term, words: string[]): number {
  const scoreIn = (word: string): number => {
    if (word.startsWith(term)) return word === term ? SCORES.word : SCORES.start;
    if (meant.includes(word)) return SCORES.otherWord;
    if (word.includes(term) && (term.length > 2 || /\P{ASCII}/u.test(term))) return SCORES.inside;
    if (isSlipFor(term, word)) return SCORES.slip;
    return term.length > 2 && term[0] === word[0] && isScatteredIn(term, word) ? SCORES.scattered : 0;
  };
  return Math.max(joinedScore(term, words), ...words.map(scoreIn));
}

/** For the starts of several words, typed as one: `cs` or `consheet` for Contact Sheet. */
function joinedScore(term: string, words: string[]): number {
  // How much of the term the words so far can spell.
  const spelt = new Set([0]);
  for (const word of words) {
    for (const from of [...spelt]) {
      for (let at = 0; at < word.length && word[at] === term[from + at]; at++) spelt.add(from + at + 1);
    }
  }
  return spelt.has(term.length) ? SCORES.initials : 0;
}

function isScatteredIn(term: string, word: string): boolean {
  let at = 0;
  for (const letter of word) if (letter === term[at]) at++;
  return at === term.length;
}

/** Whether a start of `word` is one slip away, or two in a long term: a letter added, dropped, changed or swapped. */
function isSlipFor(term: string, word: string, slips = term.length > 7 ? 2 : term.length > 3 ? 1 : 0): boolean {
  let same = 0;
  while (same < term.length && term[same] === word[same]) same++;
  if (same === term.length) return true;
  if (slips === 0) return false;
  const isSwap = term[same] === word[same + 1] && term[same + 1] === word[same];
  return [[1, 0], [0, 1], [1, 1], ...(isSwap ? [[2, 2]] : [])].some(([inTerm, inWord]) =>
    isSlipFor(term.slice(same + inTerm), word.slice(same + inWord), slips - 1),
  );
}

/** A lone letter is the start of a word, so only a shortcut with more to it is looked up. */
function hasShortcut({ accelerator, key = accelerator }: Findable, typed: string): boolean {
  const keysOf = (text: string): string =>
    wordsOf(text.replace(/cmdorctrl|cmd|command|control/gi, 'ctrl'))
      .sort()
      .join();
  return key !== undefined && /\+|^F\d/.test(key) && keysOf(key) === keysOf(typed);
}

/** In lower case, without accents or punctuation. */
function wordsOf(text: string): string[] {
  return (
    text
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}
