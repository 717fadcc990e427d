import type { Parameters, Runner, Transaction } from './database.js';
import { DATA_VERSION, type GraphState, refuseUnusable } from './migrations.js';
import { queriesIn, type Query } from './queries.js';
import { readValue } from './rows.js';

const cypher = queriesIn('graph', ['lock', 'recordRevision', 'revisionToken']);

/** How many revisions keep their record. */
const KEPT_REVISIONS = 1_000;
/** A revision that changes more statements than this lists none, which means that any may have changed. */
const LISTED_IDS = 10_000;
/** More than one transaction can append. It leaves room for 9 billion revisions in a JavaScript number. */
const SEQUENCES_PER_REVISION = 1_000_000n;

/** A transaction that holds the graph's one lock. */
export class Write implements Runner {
  /** The statements to rescore, with all above them, before the commit. */
  readonly touched = new Set<string>();
  private readonly changed = new Set<string>();
  private sequence = 0n;

  private constructor(
    private readonly transaction: Transaction,
    readonly revision: number,
    readonly now: Date,
  ) {}

  /** Takes the lock before anything is read, so that no two writes can deadlock or see each other half done. */
  static async begin(transaction: Transaction, clock: () => Date): Promise<Write> {
    const [graph] = await transaction.run<GraphState & { revision: number }>(cypher.lock, {
      version: DATA_VERSION,
    });
    if (!graph) throw new Error('The lock query returned no row');
    refuseUnusable(graph);
    return new Write(transaction, graph.revision, clock());
  }

  /** How many queries have changed something, taking the lock aside. */
  get updates(): number {
    return this.transaction.updates - 1;
  }

  run<Row>(query: Query, parameters?: Parameters): Promise<Row[]> {
    return this.transaction.run(query, parameters);
  }

  /** A number above all that were given before, by any instance. Logs keep their order of arrival by it. */
  nextSequence(): bigint {
    return BigInt(this.revision) * SEQUENCES_PER_REVISION + this.sequence++;
  }

  /** Names statements whose inputs or links have changed. */
  touch(ids: Iterable<string>): void {
    for (const id of ids) this.touched.add(id);
  }

  /** Names statements that have changed and need no more scoring. */
  note(ids: Iterable<string>): void {
    for (const id of ids) this.changed.add(id);
  }

  /** Records what this revision changed. The token lets a later transaction tell whether it was committed. */
  async record(token: string): Promise<void> {
    await this.run(cypher.recordRevision, {
      number: this.revision,
      token,
      at: this.now,
      statementIds: this.changed.size > LISTED_IDS ? undefined : [...this.changed],
      expired: this.revision - KEPT_REVISIONS,
    });
  }

  async wasCommitted(revision: number, token: string): Promise<boolean> {
    return (await readValue(this, cypher.revisionToken, { number: revision })) === token;
  }
}
