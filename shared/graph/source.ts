import type { Condition } from '../shader/definition';

export interface CodeLine {
  text: string;
  /** The node that wrote it. */
  node?: string;
}

/** Lines of GLSL, with one `#if` around each run that shares a condition. */
export class Source {
  private readonly written: CodeLine[] = [];
  private open = '';

  add(text: string, when: Condition = {}, node?: string): this {
    const directive = directiveFor(when);
    if (directive !== this.open) {
      if (this.open) this.written.push({ text: '#endif' });
      if (directive) this.written.push({ text: directive });
      this.open = directive;
    }
    for (const line of text.split(/\r\n?|\n/)) this.written.push({ text: line, node });
    return this;
  }

  get lines(): CodeLine[] {
    return this.open ? [...this.written, { text: '#endif' }] : this.written;
  }
}

/** What two conditions both demand, and so what holds whenever either does. */
export function shared(a: Condition | undefined, b: Condition): Condition {
  return a ? Object.fromEntries(Object.entries(a).filter(([name, on]) => b[name] === on)) : b;
}

function directiveFor(when: Condition): string {
  const terms = Object.entries(when);
  if (terms.length < 2) return terms.map(([name, on]) => `#${on ? 'ifdef' : 'ifndef'} ${name}`).join('');
  return `#if ${terms.map(([name, on]) => `${on ? '' : '!'}defined(${name})`).join(' && ')}`;
}
