import { isSameList } from '../assets/same-list';

const SLICE_MS = 20;

/**
 * Lets a long update leave work for the next one, so that the window answers in between. It does so only while the
 * picture is on hold anyway, since an update that is cut short cannot be drawn.
 */
export class TimeSlice {
  /** Of the last update. */
  isCutShort = false;
  private isOnHold?: () => boolean;
  private end?: number;
  private length = SLICE_MS;
  private basis: unknown[] = [];

  /** Work that is put off starts again when `basis` changes. Slices then grow, so that a drag cannot starve it. */
  run(basis: unknown[], isOnHold: () => boolean, update: () => void): void {
    if (!this.isCutShort) this.length = SLICE_MS;
    else if (!isSameList(basis, this.basis)) this.length += SLICE_MS;
    [this.basis, this.isOnHold, this.end, this.isCutShort] = [basis, isOnHold, undefined, false];
    try {
      update();
    } finally {
      this.isOnHold = undefined;
    }
  }

  /** Whether to do one more piece of work now. Always so for the first piece, and outside an update. */
  hasRoom(): boolean {
    if (!this.isOnHold) return true;
    this.end ??= performance.now() + this.length;
    this.isCutShort ||= performance.now() > this.end && this.isOnHold();
    return !this.isCutShort;
  }
}
