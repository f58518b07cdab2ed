import type { Condition } from './definition';

/** Stands for `#if 0`: a switch that nothing turns on. */
export const NEVER = '0';

/** Follows `#if` blocks line by line. A test that is not a plain AND of `defined` terms counts as always true. */
export class ConditionTracker {
  private readonly blocks: { earlier: Condition; branch: Condition }[] = [];

  get depth(): number {
    return this.blocks.length;
  }

  get current(): Condition {
    return Object.assign({}, ...this.blocks.flatMap(({ earlier, branch }) => [earlier, branch]));
  }

  read(code: string): void {
    const [, directive, test] = /^\s*#\s*(ifdef|ifndef|if|elif|else|endif)\b(.*)/.exec(code) ?? [];
    if (!directive) return;
    if (directive.startsWith('if')) {
      const branch = directive === 'if' ? parseTest(test) : { [test.trim()]: directive === 'ifdef' };
      this.blocks.push({ earlier: {}, branch });
      return;
    }
    const block = this.blocks.pop();
    if (!block || directive === 'endif') return;
    const earlier = { ...block.earlier, ...negate(block.branch) };
    this.blocks.push({ earlier, branch: directive === 'elif' ? parseTest(test) : {} });
  }
}

function parseTest(test: string): Condition {
  if (test.trim() === NEVER) return { [NEVER]: true };
  const terms = test.split('&&').map((term) => /^(!?)defined[( ]?(\w+)\)?$/.exec(term.replace(/\s/g, '')));
  return terms.every((term) => term !== null) ? Object.fromEntries(terms.map(([, not, name]) => [name, !not])) : {};
}

function negate(condition: Condition): Condition {
  const terms = Object.entries(condition);
  return terms.length === 1 ? { [terms[0][0]]: !terms[0][1] } : {};
}
