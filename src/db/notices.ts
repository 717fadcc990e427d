import type { WriteTransaction } from './write-transaction.js';

/** What writes leave for the end of their transaction, where it is dealt with for all of them at once. */
export class Notices<Notice> {
  private readonly posted = new WeakMap<WriteTransaction, Notice[]>();

  post(tx: WriteTransaction, notices: Iterable<Notice>): void {
    const all = this.posted.get(tx) ?? [];
    for (const notice of notices) all.push(notice);
    this.posted.set(tx, all);
  }

  take(tx: WriteTransaction): Notice[] {
    const all = this.posted.get(tx) ?? [];
    this.posted.delete(tx);
    return all;
  }
}
