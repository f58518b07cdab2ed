import { isSameList } from './same-list';

/**
 * Whatever an update does not ask for is freed after it. Asking is a claim, and work that is still valid need not be
 * done again to keep what it uses: its claims are recorded once, and renewed in each update.
 */
export class Claims {
  private recording?: (() => void)[];
  private isWithheld = false;

  /** Calls `claim` now, and again at each renewal of the work that is being recorded. */
  make(claim: () => void): void {
    if (this.isWithheld) return;
    this.recording?.push(claim);
    claim();
  }

  /** For work between updates, which must leave no mark on the next one. */
  withhold(work: () => void): void {
    this.isWithheld = true;
    try {
      work();
    } finally {
      this.isWithheld = false;
    }
  }

  /** Recordings nest: the outer one holds the inner one's claims too. */
  record<Result>(work: () => Result): [Result, renew: () => void] {
    const [outer, own] = [this.recording, [] as (() => void)[]];
    this.recording = own;
    try {
      return [work(), () => own.forEach((claim) => this.make(claim))];
    } finally {
      this.recording = outer;
      outer?.push(...own);
    }
  }
}

/** A result that is worked out again only when its basis changes. Otherwise its claims are renewed. */
export class Reusable<Result> {
  private last?: { basis: unknown[]; result: Result; renew: () => void };

  constructor(private readonly claims: Claims) {}

  /** `basis` lists all that the work depends on. Its entries are compared by identity. */
  holdsFor(basis: unknown[]): boolean {
    return this.last !== undefined && isSameList(this.last.basis, basis);
  }

  /** Keeps what the last result uses, whether or not it still holds. */
  renew(): void {
    this.last?.renew();
  }

  get(basis: unknown[], work: () => Result): Result {
    if (this.holdsFor(basis)) {
      this.renew();
      return this.last!.result;
    }
    const [result, renew] = this.claims.record(work);
    this.last = { basis, result, renew };
    return result;
  }
}
