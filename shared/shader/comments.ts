export interface SplitLine {
  code: string;
  /** What follows `//`. */
  comment?: string;
}

/** Separates each line's code from its line comment, and drops block comments. Line numbers are kept. */
export function splitComments(text: string): SplitLine[] {
  let inBlock = false;
  return text.split(/\r\n?|\n/).map((line) => {
    let code = '';
    let rest = line;
    for (;;) {
      if (inBlock) {
        const end = rest.indexOf('*/');
        if (end < 0) return { code };
        inBlock = false;
        rest = rest.slice(end + 2);
        code += ' ';
      }
      const token = /"[^"]*"|\/\/|\/\*/.exec(rest);
      if (!token) return { code: code + rest };
      code += rest.slice(0, token.index);
      rest = rest.slice(token.index + token[0].length);
      if (token[0] === '//') return { code, comment: rest };
      if (token[0] === '/*') inBlock = true;
      else code += token[0];
    }
  });
}
