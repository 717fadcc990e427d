import { chunks, groupBy } from '../../common/collections.js';
import type {
  ChangeSet,
  DomainEvent,
  TransactionHooks,
  WriteTransaction,
} from '../../db/write-transaction.js';
import { causesOf } from '../causes.js';
import { effectsOf } from '../effects.js';
import { STATEMENT_SOURCE } from '../store/graph.js';
import { appendLog } from '../store/history.js';
import { dueToAge } from '../store/records.js';
import { applyEvent } from '../writer.js';
import { type Pending, rescore } from './rescore.js';
import { refreshSnapshots } from './snapshots.js';

export { STATEMENT_SOURCE };

/** After a long stop, neighbouring instants share a rescoring, so that catching up stays short. */
const MOST_RESCORINGS = 50;

/**
 * Carries out the effects of one transaction's events, and so keeps the invariant: every stored score equals one
 * computed from scratch. Caches and the log follow each event at once. Snapshots of expertise and scores wait for the
 * end, so that a batch of writes shares one rescoring.
 */
export class Upkeep implements TransactionHooks {
  private pending: Pending[] = [];

  constructor(
    private readonly tx: WriteTransaction,
    private readonly changes: ChangeSet,
  ) {}

  /** Rescores the arguments whose freshness has run out, each as of the instant at which it did. */
  async beforeWork(): Promise<void> {
    const { tx } = this;
    if (tx.dueAt > tx.now.getTime()) return;
    const instants = [...groupBy(await dueToAge(tx, tx.now), ({ at }) => at.getTime()).values()];
    for (const neighbours of chunks(instants, Math.ceil(instants.length / MOST_RESCORINGS))) {
      const due = neighbours.flat();
      await applyEvent(tx, { type: 'rescoringRequested', ids: due.map(({ id }) => id) });
      await rescore(tx, this.pending.splice(0), due.at(-1)?.at, 'An argument beneath it went out of date.');
    }
  }

  async onEvent(event: DomainEvent): Promise<void> {
    const effects = effectsOf(event);
    if (effects.invalidateAll) this.changes.invalidateAll();
    this.changes.invalidate(effects.invalidate ?? []);
    this.changes.invalidate(effects.rescore ?? []);
    this.changes.prime(effects.prime ?? []);
    this.changes.publish(effects.publish ?? []);
    this.pending.push({ ...effects, causes: causesOf(event, effects) });
    if ('actor' in event) await appendLog(this.tx, event.actor.id, effects.log ?? []);
  }

  async beforeCommit(): Promise<void> {
    // Snapshots come first, because one that moves is itself an event that calls for rescoring.
    await refreshSnapshots(
      this.tx,
      this.pending.flatMap(({ snapshot = [] }) => snapshot),
    );
    await rescore(this.tx, this.pending.splice(0));
  }
}
