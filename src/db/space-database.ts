import type { Database, QueryParameters, QueryRunner, Transaction } from './database.js';
import type { Query } from './queries.js';
import { ReadBatcher } from './read-batcher.js';

/** A read that depends on nothing but its keys, so that requests can share it. */
export type SharedRead<Value> = (
  runner: QueryRunner,
  keys: readonly string[],
) => Promise<ReadonlyMap<string, Value>>;

/** The same runner, which gives every query the parameter `$space`. No caller's parameter can replace that. */
function bound(runner: QueryRunner, space: string): QueryRunner {
  return { run: (query, parameters) => runner.run(query, { ...parameters, space }) };
}

export function transactionIn(transaction: Transaction, space: string): Transaction {
  return {
    ...bound(transaction, space),
    commit: () => transaction.commit(),
    get updates() {
      return transaction.updates;
    },
  };
}

/** The database as one space uses it. Features never get any other. */
export class SpaceDatabase implements QueryRunner {
  readonly onWriter: QueryRunner;
  readonly promptly: QueryRunner;
  private readonly onAny: QueryRunner;
  private readonly batchers = new Map<SharedRead<unknown>, ReadBatcher<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly space: string,
  ) {
    this.onAny = bound(database, space);
    this.onWriter = bound(database.onWriter, space);
    this.promptly = bound(database.promptly, space);
  }

  run<Row>(query: Query, parameters?: QueryParameters): Promise<Row[]> {
    return this.onAny.run(query, parameters);
  }

  /** Reads in one query with other requests. The map may have their keys too. */
  readShared<Value>(read: SharedRead<Value>, keys: readonly string[]): Promise<ReadonlyMap<string, Value>> {
    const batcher = this.batchers.get(read) ?? new ReadBatcher((all) => read(this, all));
    this.batchers.set(read, batcher);
    return batcher.load(keys) as Promise<ReadonlyMap<string, Value>>;
  }

  transaction<Value>(timeoutMs: number, work: (transaction: Transaction) => Promise<Value>): Promise<Value> {
    return this.database.transaction(timeoutMs, (transaction) =>
      work(transactionIn(transaction, this.space)),
    );
  }
}
