import type { Write } from './write.js';

/** What writes leave for the end of their transaction, where it is dealt with for all of them at once. */
export class Notices<Notice> {
  private readonly posted = new WeakMap<Write, Notice[]>();

  post(write: Write, notices: Iterable<Notice>): void {
    const all = this.posted.get(write) ?? [];
    for (const notice of notices) all.push(notice);
    this.posted.set(write, all);
  }

  take(write: Write): Notice[] {
    const all = this.posted.get(write) ?? [];
    this.posted.delete(write);
    return all;
  }
}
