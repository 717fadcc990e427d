import { caption } from '../common/text.js';

const NAMES_SHOWN = 8;
/** For what the reader must check one by one, such as a class's pupils. */
export const MANY_NAMES = 100;

/** Counts what a reader skips or reshapes, so that each kind gives one note however often it occurs. */
export class ImportNotes {
  private readonly counts = new Map<string, number>();
  private readonly names = new Map<string, Set<string>>();

  /** The note reads "<what>: <count>." */
  count(what: string, times = 1): void {
    if (times > 0) this.counts.set(what, (this.counts.get(what) ?? 0) + times);
  }

  /** The note reads "<what> (<the first few names>): <count>." */
  countNamed(what: string, name: string, mostNames = NAMES_SHOWN): void {
    this.count(what);
    const names = this.names.get(what) ?? new Set();
    this.names.set(what, names.add(names.size < mostNames || names.has(name) ? name : '…'));
  }

  list(): string[] {
    return [...this.counts].map(([what, count]) => {
      const names = [...(this.names.get(what) ?? [])].map((name) => caption(name).toWellFormed());
      return `${what}${names.length > 0 ? ` (${names.join(', ')})` : ''}: ${count.toLocaleString('en')}.`;
    });
  }
}
