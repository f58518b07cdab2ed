/** Every keyword in it must have the given state. */
export type Condition = Record<string, boolean>;

export interface CodeLine {
  text: string;
  /** The node that wrote it. */
  node?: string;
}

type Term = [keyword: string, on: boolean];

/** Lines of GLSL, nested in as few `#ifdef` blocks as their conditions allow. */
export class Source {
  private readonly written: CodeLine[] = [];
  private readonly open: { term: Term; hasElse: boolean }[] = [];

  add(text: string, when: Condition = {}, node?: string): this {
    const broken = this.open.findIndex(({ term: [keyword, on] }) => when[keyword] !== on);
    if (broken >= 0) {
      const {
        term: [keyword, on],
        hasElse,
      } = this.open[broken];
      const turns = when[keyword] === !on && !hasElse;
      const closed = this.open.splice(broken);
      for (let count = closed.length - Number(turns); count > 0; count--) this.written.push({ text: '#endif' });
      if (turns) this.begin('#else', [keyword, !on]);
    }
    for (const [keyword, on] of Object.entries(when)) {
      if (!this.open.some(({ term }) => term[0] === keyword))
        this.begin(`#${on ? 'ifdef' : 'ifndef'} ${keyword}`, [keyword, on]);
    }
    for (const line of text.split(/\r\n?|\n/)) this.written.push({ text: line, node });
    return this;
  }

  get lines(): CodeLine[] {
    return [...this.written, ...this.open.map(() => ({ text: '#endif' }))];
  }

  private begin(text: string, term: Term): void {
    this.written.push({ text });
    this.open.push({ term, hasElse: text === '#else' });
  }
}

export function codeText(lines: CodeLine[]): string {
  return `${lines.map(({ text }) => text).join('\n')}\n`;
}

/** What two conditions both demand, and so what holds whenever either does. */
export function shared(a: Condition | undefined, b: Condition): Condition {
  return a ? Object.fromEntries(Object.entries(a).filter(([name, on]) => b[name] === on)) : b;
}
