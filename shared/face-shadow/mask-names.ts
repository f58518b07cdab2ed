// A set of masks is told by its files' names: `face-000.png`, `face-030.png` and so on, by the light's angle.
import { basename } from '../paths';
import { FileError } from '../problem';

export const HALF_TURN = 180;
const MAX_MASKS = 32;
export const MAX_MASK_SIDE = 4096;

const NUMBERED = /^(.*?)(\d+)(\.\w+)$/;

export interface NamedMask {
  file: string;
  /** Degrees from the front towards the figure's left. */
  angle: number;
}

export interface MaskList {
  /** By angle. */
  masks: NamedMask[];
  /** They are numbered 1, 2, 3… and not by angle, so they are spread evenly, and may run either way. */
  isCounted: boolean;
}

export const maskName = (stem: string, angle: number): string => `${stem}-${String(angle).padStart(3, '0')}.png`;

/** Those of a folder's `files` that are named as `chosen` is, apart from their numbers. */
export function masksAmong(chosen: string, files: string[]): MaskList {
  const read = (file: string): { file: string; family?: string; number: number } => {
    const [, stem, digits, extension] = NUMBERED.exec(basename(file)) ?? [];
    return { file, family: digits && `${stem}/${extension}`.normalize().toLowerCase(), number: Number(digits) };
  };
  const { family } = read(chosen);
  if (!family) throw new FileError(chosen, "a mask's name must end in the light's angle, as in face-090.png");
  const found = files
    .map(read)
    .filter((one) => one.family === family)
    .sort((a, b) => a.number - b.number);
  if (found.length > MAX_MASKS)
    throw new FileError(chosen, `there are ${found.length} masks with this name, and the limit is ${MAX_MASKS}`);

  const isCounted = found.length > 1 && found[0].number <= 1 && found[1].number <= found[0].number + 1;
  for (const [at, { file, number }] of found.entries()) {
    if (number === found[at - 1]?.number)
      throw new FileError(file, `it has the same number as ${basename(found[at - 1].file)}`);
    if (number > HALF_TURN) throw new FileError(file, `a mask's angle runs from 0 to ${HALF_TURN}, not ${number}`);
  }
  const angleAt = (at: number): number => (isCounted ? (HALF_TURN * at) / (found.length - 1) : found[at].number);
  return { masks: found.map(({ file }, at) => ({ file, angle: angleAt(at) })), isCounted };
}
