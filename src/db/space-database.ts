import type { Database, QueryParameters, QueryRunner, Transaction } from './database.js';
import type { Query } from './queries.js';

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

  transaction<Value>(timeoutMs: number, work: (transaction: Transaction) => Promise<Value>): Promise<Value> {
    return this.database.transaction(timeoutMs, (transaction) =>
      work(transactionIn(transaction, this.space)),
    );
  }
}
