import { basename, extname } from '../paths';
import { hasErrors, uniqueProblems } from '../problem';
import { scanAnnotations } from './annotations/scanner';
import { checkShader } from './checks';
import type { ShaderDefinition } from './definition';
import { explainForeignFile } from './foreign/explain';
import { expandIncludes, type IncludeOptions, type SourceLine } from './includes';
import { toLabel } from './parameters';

/** The host always declares these, so a file's own lines for them are dropped. */
const HOST_LINE = /^\s*#\s*version\b.*|\buniform\s+(?:\w+p\s+)?float\s+time\s*;/;

/** Reads a shader file and all that it includes. Never throws: what is wrong ends up in `problems`. */
export function readShader(path: string, options: IncludeOptions): ShaderDefinition {
  const { lines, files, problems } = expandIncludes(path, options);
  const shader: ShaderDefinition = {
    path,
    kind: 'material',
    label: toLabel(basename(path, extname(path))),
    description: leadingComment(lines),
    files,
    lines: lines.map(({ code }) => code.replace(HOST_LINE, '').trimEnd()),
    origins: lines.map(({ file, line }) => ({ file, line })),
    comments: lines.flatMap(({ block, comment }, line) =>
      (block ?? comment) === undefined ? [] : [{ line, text: (block ?? '') + (comment ?? '') }],
    ),
    parameters: [],
    declared: [],
    tags: [],
    states: [],
    mtoon: [],
    readsModel: false,
    hasPlainHull: false,
    channels: [],
    subShaders: [],
    view: { background: '#000000', source: 'final', legend: 'swatches' },
    legend: [],
    placement: 'afterTransparent',
    isFinish: false,
    passes: [],
    problems,
  };
  scanAnnotations(shader, lines);
  shader.problems = uniqueProblems(problems);
  const foreign = mayHaveEntry(shader) ? [] : explainForeignFile(shader);
  if (foreign.length > 0) shader.problems = foreign;
  else if (!hasErrors(problems)) shader.problems.push(...checkShader(shader));
  return shader;
}

/** Errs towards yes, since macros can hide an entry function, and the compiler then has the last word. */
function mayHaveEntry({ lines }: ShaderDefinition): boolean {
  const code = lines.join('\n');
  const hasPost = /\bpost\s*\(/.test(code) && !/\b(void|float|vec[23])\s+post\s*\(/.test(code);
  return hasPost || (/\bshade\s*\(/.test(code) && /\bSurface\b/.test(code));
}

function leadingComment(lines: SourceLine[]): string {
  const end = lines.findIndex(({ code, comment }) => code.trim() !== '' || !comment || /^\s*[@/]/.test(comment));
  return lines
    .slice(0, Math.max(end, 0))
    .map(({ comment }) => comment!.trim())
    .join(' ');
}
