import { byId } from '../common/collections.js';
import type { Clock } from '../common/time.js';
import type { Parameters, Transaction } from './database.js';
import { assertUsable, DATA_VERSION, type GraphState } from './migrations.js';
import { queriesIn, type Query } from './queries.js';
import type { CacheEntry, RevisionCache } from './revision-cache.js';
import { DELTA_QUERIES, isDue, type RevisionDelta } from './revisions.js';
import { readValue } from './rows.js';
import { GraphView } from './views.js';

const cypher = queriesIn('graph', ['recordRevision', 'revisionToken']);

/** How many revisions keep their record. */
const KEPT_REVISIONS = 1_000;
/** A revision that changes more statements than this lists none, which means that any may have changed. */
const LISTED_IDS = 10_000;
/** More than one transaction can append. It leaves room for 9 billion revisions in a JavaScript number. */
const SEQUENCES_PER_REVISION = 1_000_000n;

function listed(ids: ReadonlySet<string>): string[] | undefined {
  return ids.size > LISTED_IDS ? undefined : [...ids];
}

/** A transaction that holds the graph's one lock. */
export class WriteTransaction extends GraphView {
  /** The statements to rescore, with all above them, before the commit. */
  readonly touched = new Set<string>();
  readonly revision: number;
  /** Whether time has changed a stored score since the last write. */
  readonly isAgeingDue: boolean;
  /** The latest instant, up to now, as of which every stored score is right. */
  readonly scoredAsOf: Date;
  private readonly noted = new Set<string>();
  private readonly altered = new Set<string>();
  private isAllAltered = false;
  private readonly fetchedIds = new Set<string>();
  private sequence = 0n;

  private constructor(
    private readonly transaction: Transaction,
    cache: RevisionCache,
    delta: RevisionDelta,
    readonly now: Date,
  ) {
    super(cache);
    this.revision = delta.revision + 1;
    this.isAgeingDue = isDue(delta, now);
    this.scoredAsOf = new Date(Math.min(now.getTime(), (delta.dueAt ?? Infinity) - 1));
  }

  /** Takes the lock before anything is read, so that no two writes can deadlock or see each other half done. */
  static async begin(
    transaction: Transaction,
    cache: RevisionCache,
    clock: Clock,
    purpose?: { isUpgrade: boolean },
  ): Promise<WriteTransaction> {
    const heard = cache.position;
    const [delta] = await transaction.run<GraphState & RevisionDelta>(DELTA_QUERIES.lock, {
      version: DATA_VERSION,
      heard: heard?.revision,
    });
    if (!delta) throw new Error('The lock query returned no row');
    assertUsable(delta, purpose);
    cache.hear(delta, heard, { underLock: true });
    return new WriteTransaction(transaction, cache, delta, clock());
  }

  /** Whether it must be committed. Taking the lock is a change too, and does not count. */
  get hasEffect(): boolean {
    return this.transaction.updates > 1 || this.isAllAltered;
  }

  /** Rises with each query that changes something. */
  get updates(): number {
    return this.transaction.updates;
  }

  run<Row>(query: Query, parameters?: Parameters): Promise<Row[]> {
    return this.transaction.run(query, parameters);
  }

  /** A number above all that were given before, by any instance. Logs keep their order of arrival by it. */
  nextSequence(): bigint {
    return BigInt(this.revision) * SEQUENCES_PER_REVISION + this.sequence++;
  }

  /** Names statements whose nodes or links have just changed, so that no cache serves them as they were. */
  alter(ids: Iterable<string>): void {
    for (const id of ids) {
      this.altered.add(id);
      this.seen.delete(id);
    }
  }

  /** For what may have been changed past the door. */
  alterAll(): void {
    this.isAllAltered = true;
    this.seen.clear();
  }

  /** Names altered statements whose scores may depend on the change. */
  touch(ids: Iterable<string>): void {
    const all = [...ids];
    this.alter(all);
    for (const id of all) this.touched.add(id);
  }

  /** Names statements whose subscribers are to hear of this revision. */
  note(ids: Iterable<string>): void {
    for (const id of ids) this.noted.add(id);
  }

  /** Gives the entries of altered statements as they are now, which saves reading them back. */
  remember(entries: readonly CacheEntry[]): void {
    for (const entry of entries) this.seen.set(entry.id, entry);
  }

  /** Records what this revision changed. The token lets a later transaction tell whether it was committed. */
  async record(token: string): Promise<void> {
    await this.run(cypher.recordRevision, {
      number: this.revision,
      token,
      at: this.now,
      statementIds: listed(this.noted),
      alteredIds: this.isAllAltered ? undefined : listed(this.altered),
      expired: this.revision - KEPT_REVISIONS,
    });
  }

  async commit(token: string): Promise<void> {
    await this.transaction.commit();
    const alteredIds = this.isAllAltered ? undefined : [...this.altered];
    const learnt = [...this.fetchedIds, ...this.altered].flatMap((id) => this.seen.get(id) ?? []);
    this.cache.commit({ revision: this.revision, token, alteredIds }, learnt);
  }

  async wasCommitted(revision: number, token: string): Promise<boolean> {
    return (await readValue(this, cypher.revisionToken, { number: revision })) === token;
  }

  protected trustsCacheFor(id: string): boolean {
    return !this.isAllAltered && !this.altered.has(id);
  }

  protected async fetch(ids: readonly string[]): Promise<ReadonlyMap<string, CacheEntry>> {
    for (const id of ids) this.fetchedIds.add(id);
    return byId(await this.cache.source.read(this, ids));
  }
}
