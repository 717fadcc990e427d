import { byId } from '../common/collections.js';
import type { Clock } from '../common/time.js';
import { WorkBudget } from '../common/work-budget.js';
import type { QueryParameters, Transaction } from './database.js';
import { type BatchRead, GraphView } from './graph-view.js';
import { assertUsable, DATA_VERSION, type GraphState } from './migrations.js';
import { queriesIn, type Query } from './queries.js';
import type { CacheEntry, RevisionCache } from './revision-cache.js';
import { DELTA_QUERIES, type RevisionDelta } from './revisions.js';
import { readValue } from './rows.js';
import { ACCESS_CHANGED, liveState, SpaceGone, type SpaceIdentity } from './space.js';

const cypher = queriesIn('revisions', ['recordRevision', 'revisionToken']);

/** How many revisions keep their record. */
const KEPT_REVISIONS = 1_000;
/** A revision that changes more ids than this lists none, which means that any may have changed. */
const LISTED_IDS = 10_000;
/** More than one transaction can append. It leaves room for 9 billion revisions in a JavaScript number. */
const SEQUENCES_PER_REVISION = 1_000_000n;

/** Each feature adds the events that it emits, by augmenting this. Whoever handles them must then handle those too. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface DomainEvents {}
export type DomainEvent = DomainEvents[keyof DomainEvents];

/** Keeps derived data in line with one transaction. */
export interface TransactionHooks {
  /** Runs once, first. */
  beforeWork(): Promise<void>;
  onEvent(event: DomainEvent): Promise<void>;
  /** Runs once, last. */
  beforeCommit(): Promise<void>;
}

export interface TransactionOptions {
  space: SpaceIdentity;
  cache: RevisionCache;
  clock: Clock;
  hooksFor: (tx: WriteTransaction, changes: ChangeSet) => TransactionHooks;
  /** Only the upgrade itself may use data that is being upgraded. */
  isUpgrade?: boolean;
}

/** What a transaction has changed, as caches and subscribers are to learn it. Only its hooks can add to this. */
export class ChangeSet {
  readonly publishedIds = new Set<string>();
  readonly invalidatedIds = new Set<string>();
  isAllInvalid = false;

  constructor(private readonly seen: Map<string, CacheEntry>) {}

  /** No cache serves these as they were, nor does the rest of this transaction. */
  invalidate(ids: Iterable<string>): void {
    for (const id of ids) {
      this.invalidatedIds.add(id);
      this.seen.delete(id);
    }
  }

  invalidateAll(): void {
    this.isAllInvalid = true;
    this.seen.clear();
  }

  /** The subscribers of these hear of the revision. */
  publish(ids: Iterable<string>): void {
    for (const id of ids) this.publishedIds.add(id);
  }

  /** Gives invalidated entries as they are now, which saves reading them back. */
  prime(entries: readonly CacheEntry[]): void {
    for (const entry of entries) this.seen.set(entry.id, entry);
  }
}

function listed(ids: ReadonlySet<string>): string[] | undefined {
  return ids.size > LISTED_IDS ? undefined : [...ids];
}

/** A transaction that holds its space's lock. */
export class WriteTransaction extends GraphView {
  readonly space: SpaceIdentity;
  readonly now: Date;
  readonly revision: number;
  /** When time alone next calls for a write. That is in the past if the graph has not caught up with the present. */
  readonly dueAt: number;
  readonly hooks: TransactionHooks;
  private readonly changes = new ChangeSet(this.seen);
  private readonly fetchedIds = new Set<string>();
  private sequence = 0n;

  private constructor(
    private readonly transaction: Transaction,
    delta: RevisionDelta,
    { space, cache, clock, hooksFor }: TransactionOptions,
  ) {
    super(cache, new WorkBudget());
    this.space = space;
    this.now = clock();
    this.revision = delta.revision + 1;
    this.dueAt = delta.dueAt ?? Infinity;
    this.hooks = hooksFor(this, this.changes);
  }

  /** Takes the lock before anything is read, so that no two writes can deadlock or see each other half done. */
  static async begin(transaction: Transaction, options: TransactionOptions): Promise<WriteTransaction> {
    const { lastSeen } = options.cache;
    const [delta] = await transaction.run<GraphState & RevisionDelta>(DELTA_QUERIES.lock, {
      version: DATA_VERSION,
      lastSeen: lastSeen?.revision,
    });
    if (!delta) throw new SpaceGone();
    liveState(options.space, delta.space);
    assertUsable(delta, options);
    options.cache.apply(delta, lastSeen, { underLock: true });
    return new WriteTransaction(transaction, delta, options);
  }

  /** Whether it must be committed. Taking the lock is a change too, and does not count. */
  get hasEffect(): boolean {
    return this.transaction.updates > 1 || this.changes.isAllInvalid;
  }

  /** Rises with each query that changes something. */
  get updates(): number {
    return this.transaction.updates;
  }

  run<Row>(query: Query, parameters?: QueryParameters): Promise<Row[]> {
    return this.runCounted(this.transaction, query, parameters);
  }

  /** The graph changes under a transaction, so nothing is remembered. */
  async load<Value, Options extends unknown[]>(
    read: BatchRead<Value, Options>,
    id: string,
    ...options: Options
  ): Promise<Value | undefined> {
    return (await read(this, [id], ...options)).get(id);
  }

  /** Says what has just been stored. What follows from that is not the caller's concern. */
  emit(event: DomainEvent): Promise<void> {
    return this.hooks.onEvent(event);
  }

  /** Has every subscriber in the space checked again. Requests need no such word, as each reads its own access. */
  publishAccessChange(): void {
    this.changes.publish([ACCESS_CHANGED]);
  }

  /** A number above all that were given before, by any instance. Logs keep their order of arrival by it. */
  nextSequence(): bigint {
    return BigInt(this.revision) * SEQUENCES_PER_REVISION + this.sequence++;
  }

  /** Records what this revision changed. The token lets a later transaction tell whether it was committed. */
  async record(token: string): Promise<void> {
    const { publishedIds, invalidatedIds, isAllInvalid } = this.changes;
    await this.run(cypher.recordRevision, {
      number: this.revision,
      token,
      at: this.now,
      publishedIds: isAllInvalid ? undefined : listed(publishedIds),
      invalidatedIds: isAllInvalid ? undefined : listed(invalidatedIds),
      expired: this.revision - KEPT_REVISIONS,
    });
  }

  async commit(token: string): Promise<void> {
    await this.transaction.commit();
    const { invalidatedIds, isAllInvalid } = this.changes;
    const known = [...this.fetchedIds, ...invalidatedIds].flatMap((id) => this.seen.get(id) ?? []);
    const record = {
      revision: this.revision,
      token,
      invalidatedIds: isAllInvalid ? undefined : [...invalidatedIds],
    };
    this.cache.commit(record, known);
  }

  async wasCommitted(revision: number, token: string): Promise<boolean> {
    return (await readValue(this, cypher.revisionToken, { number: revision })) === token;
  }

  protected trustsCacheFor(id: string): boolean {
    return !this.changes.isAllInvalid && !this.changes.invalidatedIds.has(id);
  }

  protected async fetch(ids: readonly string[]): Promise<ReadonlyMap<string, CacheEntry>> {
    for (const id of ids) this.fetchedIds.add(id);
    return byId(await this.cache.source.read(this.transaction, ids));
  }
}
