// Colour lookup tables in the .cube format: Adobe's Cube LUT Specification 1.0, and what DaVinci Resolve adds to it.

type Rgb = [number, number, number];

export interface Table {
  /** Entries along each axis. */
  size: number;
  /** The inputs that the first and the last entry stand for. */
  low: Rgb;
  high: Rgb;
  /** RGB for each entry. In a cube, red changes fastest and blue slowest. */
  values: Float32Array;
}

/** With both, a colour goes through the curve and then the cube. */
export interface Lut {
  curve?: Table;
  cube?: Table;
}

const MAX_CURVE_SIZE = 65_536;
const MAX_CUBE_SIZE = 129;
export const MAX_CUBE_FILE_BYTES = 128 * 2 ** 20;
/** Exports store half floats. */
const MAX_VALUE = 65_504;
const NARROWEST_DOMAIN = 0.001;
/** Black and white in 10-bit video. */
const VIDEO = { black: 64 / 1023, span: (940 - 64) / 1023 };

/** How many numbers each keyword takes. */
const KEYWORDS = new Map(
  Object.entries({
    LUT_1D_SIZE: 1,
    LUT_3D_SIZE: 1,
    DOMAIN_MIN: 3,
    DOMAIN_MAX: 3,
    LUT_1D_INPUT_RANGE: 2,
    LUT_3D_INPUT_RANGE: 2,
    LUT_IN_VIDEO_RANGE: 0,
    LUT_OUT_VIDEO_RANGE: 0,
  }),
);
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

type Header = Map<string, number[]>;

export function readCube(text: string): Lut {
  const header: Header = new Map();
  let values: Float32Array | undefined;
  let filled = 0;
  let line = 0;
  for (const [, content] of text.matchAll(/([^\r\n#]*)[^\r\n]*(?:\r\n?|\n|$)/g)) {
    line++;
    const words = content.trim().split(/\s+/, 5);
    if (words[0] === '' || /^TITLE\b/i.test(words[0])) continue;
    try {
      if (!values && /^[a-z]/i.test(words[0])) readKeyword(words, header);
      else {
        values ??= new Float32Array(3 * entriesIn(header));
        if (filled === values.length) throw new Error(`the table has more than the ${filled / 3} rows that it states`);
        values.set(readNumbers(words, 3, 'a row'), filled);
        filled += 3;
      }
    } catch (error) {
      throw new Error(`line ${line}: ${(error as Error).message}`, { cause: error });
    }
  }
  if (!values) throw new Error('the file has no table');
  if (filled < values.length) throw new Error(`the table ends after ${filled / 3} of its ${values.length / 3} rows`);
  return tablesOf(header, values);
}

function readKeyword([word, ...rest]: string[], header: Header): void {
  const keyword = word.toUpperCase();
  if (!KEYWORDS.has(keyword)) throw new Error(`${quoted(word)} is not a keyword of the .cube format`);
  if (header.has(keyword)) throw new Error(`${keyword} is given twice`);
  const numbers = readNumbers(rest, KEYWORDS.get(keyword)!, keyword);
  const most = keyword === 'LUT_1D_SIZE' ? MAX_CURVE_SIZE : MAX_CUBE_SIZE;
  if (keyword.endsWith('SIZE') && !(Number.isInteger(numbers[0]) && numbers[0] >= 2 && numbers[0] <= most))
    throw new Error(`${keyword} is a whole number from 2 to ${most}, not ${rest[0]}`);
  header.set(keyword, numbers);
}

function readNumbers(words: string[], count: number, subject: string): number[] {
  const stranger = words.find((word) => !NUMBER.test(word));
  if (stranger !== undefined) throw new Error(`expected a number such as 0.5, not ${quoted(stranger)}`);
  if (words.length !== count) throw new Error(`${subject} takes ${count} ${count === 1 ? 'number' : 'numbers'}`);
  const numbers = words.map(Number);
  if (!subject.endsWith('SIZE') && numbers.some((number) => Math.abs(number) > MAX_VALUE))
    throw new Error(`numbers lie between -${MAX_VALUE} and ${MAX_VALUE}`);
  return numbers;
}

function entriesIn(header: Header): number {
  const entries = sizeIn(header, '1D') + sizeIn(header, '3D') ** 3;
  if (entries === 0) throw new Error('LUT_1D_SIZE or LUT_3D_SIZE must come before the table');
  return entries;
}

function sizeIn(header: Header, kind: '1D' | '3D'): number {
  return header.get(`LUT_${kind}_SIZE`)?.[0] ?? 0;
}

function tablesOf(header: Header, values: Float32Array): Lut {
  const curveSize = sizeIn(header, '1D');
  function tableOf(kind: '1D' | '3D', own: Float32Array): Table | undefined {
    if (own.length === 0) return undefined;
    const range = header.get(`LUT_${kind}_INPUT_RANGE`);
    // The domain is that of the file's input, and so of its first table.
    const isFirst = kind === '1D' || curveSize === 0;
    const [low, high] = ['DOMAIN_MIN', 'DOMAIN_MAX'].map(
      (keyword, end) => (!range && isFirst && header.get(keyword)) || Array<number>(3).fill(range?.[end] ?? end),
    ) as Rgb[];
    if (low.some((start, channel) => high[channel] - start < NARROWEST_DOMAIN * Math.max(Math.abs(start), 1)))
      throw new Error(`the input range must rise, but goes from ${low.join(' ')} to ${high.join(' ')}`);
    return { size: sizeIn(header, kind), low, high, values: own };
  }
  const curve = tableOf('1D', values.subarray(0, 3 * curveSize));
  const cube = tableOf('3D', values.subarray(3 * curveSize));

  const [first, last] = [(curve ?? cube)!, (cube ?? curve)!];
  const fromVideo = (level: number): number => (level - VIDEO.black) / VIDEO.span;
  if (header.has('LUT_IN_VIDEO_RANGE'))
    [first.low, first.high] = [first.low.map(fromVideo), first.high.map(fromVideo)] as Rgb[];
  if (header.has('LUT_OUT_VIDEO_RANGE')) last.values = last.values.map(fromVideo);
  return { curve, cube };
}

function quoted(word: string): string {
  return `"${word.slice(0, 24).replace(/[^ -~]/g, '?')}"`;
}
