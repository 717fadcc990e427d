/** Counts what a reader skips or reshapes, so that each kind gives one note however often it occurs. */
export class Tally {
  private readonly counts = new Map<string, number>();

  /** The note reads "<what>: <count>." */
  count(what: string, times = 1): void {
    if (times > 0) this.counts.set(what, (this.counts.get(what) ?? 0) + times);
  }

  notes(): string[] {
    return [...this.counts].map(([what, count]) => `${what}: ${count.toLocaleString('en')}.`);
  }
}
