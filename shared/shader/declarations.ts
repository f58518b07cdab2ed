/** A top-level piece of GLSL. `start` and `end` are offsets into the lines joined by newlines. */
export interface Declaration {
  kind: 'function' | 'uniform' | 'other';
  names: string[];
  text: string;
  start: number;
  end: number;
  /** Index of the line it ends on for a uniform, and starts on otherwise. */
  line: number;
}

export const UNIFORM = /^uniform\s+(?:(?:low|medium|high)p\s+)?(\w+)\s+([^;{}]+);$/;

/** Finds declarations by their brackets alone: reporting syntax errors is the compiler's job. */
export function scanDeclarations(lines: string[]): Declaration[] {
  const directives = directiveLines(lines);
  const code = lines.map((line, index) => (directives[index] ? ' '.repeat(line.length) : line)).join('\n');
  const declarations: Declaration[] = [];
  let [depth, line, start, startLine] = [0, 0, -1, 0];

  for (const { 0: token, index } of code.matchAll(/[{};\n]|[^\s{};]+/g)) {
    if (token === '\n') {
      line++;
      continue;
    }
    if (start < 0) [start, startLine] = [index, line];
    if (token === '{') depth++;
    if (token === '}') depth = Math.max(0, depth - 1);
    if (depth > 0 || (token !== ';' && token !== '}')) continue;

    const text = code.slice(start, index + 1);
    const piece = { text, start, end: index + 1 };
    const signature = /^[^=({]*?(\w+)\s*\(/.exec(text);
    const uniform = UNIFORM.exec(text);
    if (uniform) declarations.push({ kind: 'uniform', names: uniform[2].split(',').map(firstWord), line, ...piece });
    else if (signature) declarations.push({ kind: 'function', names: [signature[1]], line: startLine, ...piece });
    else declarations.push({ kind: 'other', names: [], line: startLine, ...piece });
    start = -1;
  }
  return declarations;
}

/**
 * Blanks the functions and uniforms that `roots` never reach, keeping line numbers.
 * This lets a vertex shader share a file with code that only a fragment shader may contain.
 */
export function keepReachable(lines: string[], roots: string[]): string[] {
  const declarations = scanDeclarations(lines);
  const source = lines.join('\n');
  const macros = [...source.matchAll(/^[ \t]*#[ \t]*define[ \t]+(\w+)((?:.*\\\n)*.*)/gm)];
  const definitions = [...declarations, ...macros.map(([, name, text]) => ({ names: [name], text }))];
  const alwaysKept = declarations.filter(({ kind }) => kind === 'other');

  const reached = new Set([...roots, ...alwaysKept.flatMap(({ text }) => identifiersIn(text))]);
  for (const name of reached) {
    for (const { names, text } of definitions) {
      if (names.includes(name)) identifiersIn(text).forEach((identifier) => reached.add(identifier));
    }
  }

  let pruned = '';
  for (const { kind, names, start, end } of declarations) {
    if (kind === 'other' || names.some((name) => reached.has(name))) continue;
    pruned += source.slice(pruned.length, start) + source.slice(start, end).replace(/[^\n]/g, ' ');
  }
  const directives = directiveLines(lines);
  const kept = (pruned + source.slice(pruned.length)).split('\n');
  return lines.map((line, index) => (directives[index] ? line : kept[index].trimEnd()));
}

function directiveLines(lines: string[]): boolean[] {
  let continued = false;
  return lines.map((line) => {
    const isDirective = continued || /^\s*#/.test(line);
    continued = isDirective && line.endsWith('\\');
    return isDirective;
  });
}

function identifiersIn(text: string): string[] {
  return text.match(/(?<![\w.])[a-z_]\w*/gi) ?? [];
}

function firstWord(text: string): string {
  return /\w+/.exec(text)?.[0] ?? '';
}
