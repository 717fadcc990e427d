import { setTimeout as sleep } from 'node:timers/promises';
import neo4j, { type Config, type Driver, type Result, type Session, type SessionMode } from 'neo4j-driver';
import { explained, isTransient } from './failures.js';
import type { Query } from './queries.js';
import { fromNeo4j, toNeo4j } from './values.js';

export interface Neo4jAddress {
  uri: string;
  username: string;
  password?: string;
  database?: string;
}

export type QueryParameters = Record<string, unknown>;

/** Runs queries, inside a transaction or outside. Stores take one, and do not care which. */
export interface QueryRunner {
  run<Row>(query: Query, parameters?: QueryParameters): Promise<Row[]>;
}

export interface Transaction extends QueryRunner {
  /** How many of its queries have changed something so far. */
  readonly updates: number;
  commit(): Promise<void>;
}

/** Short, so that a caller hears within two seconds that the database is down. */
const RETRY_DELAYS_MS = [20, 100, 400, 1_000];
const READ_TIMEOUT_MS = 60_000;
/** Aura drops connections that idle for an hour. */
const CONNECTION_LIFETIME_MS = 50 * 60_000;

function connect(
  { uri, username, password }: Neo4jAddress,
  numbers: Pick<Config, 'disableLosslessIntegers' | 'useBigInt'>,
): Driver {
  return neo4j.driver(uri, password === undefined ? undefined : neo4j.auth.basic(username, password), {
    ...numbers,
    maxConnectionLifetime: CONNECTION_LIFETIME_MS,
    connectionTimeout: 5_000,
    connectionAcquisitionTimeout: 20_000,
    notificationFilter: { minimumSeverityLevel: 'OFF' },
    telemetryDisabled: true,
  });
}

/** The one executor: every query passes through here. */
export class Database implements QueryRunner {
  /**
   * Reads from a cluster's writer, which alone is sure to have other instances' commits. Its bookmark then
   * makes every later read here wait until its server has them too.
   */
  readonly onWriter: QueryRunner = { run: (query, parameters) => this.run(query, parameters, 'WRITE') };
  private readonly driver: Driver;
  private readonly bookmarkManager = neo4j.bookmarkManager();
  private abandoned?: Error;

  constructor(
    private readonly address: Neo4jAddress,
    private readonly onQuery?: (query: Query) => void,
  ) {
    this.driver = connect(address, { disableLosslessIntegers: true });
  }

  /** Reads outside any transaction of ours, which costs half as much as inside one. */
  run<Row>(query: Query, parameters: QueryParameters = {}, mode: SessionMode = 'READ'): Promise<Row[]> {
    return this.inSession(mode, async (session) => {
      const send = (): Result => session.run(query.text, toNeo4j(parameters), { timeout: READ_TIMEOUT_MS });
      return (await this.collect(query, send)).rows as Row[];
    });
  }

  /**
   * Runs the work in a transaction, which is rolled back unless the work commits it. After a transient
   * failure the work runs again, even if that failure cut off its commit.
   */
  transaction<Value>(timeoutMs: number, work: (transaction: Transaction) => Promise<Value>): Promise<Value> {
    return this.inSession('WRITE', (session) => {
      const open = session.beginTransaction({ timeout: timeoutMs });
      const transaction = {
        updates: 0,
        commit: () => open.commit(),
        run: async <Row>(query: Query, parameters: QueryParameters = {}): Promise<Row[]> => {
          const send = (): Result => open.run(query.text, toNeo4j(parameters) as QueryParameters);
          const { rows, updated } = await this.collect(query, send);
          if (updated) transaction.updates++;
          return rows as Row[];
        },
      };
      return work(transaction);
    });
  }

  /** Streams rows with the driver's own values, in which an integer is a bigint and so differs from a float. */
  async *streamExactly<Row>(query: Query): AsyncGenerator<Row> {
    const driver = connect(this.address, { useBigInt: true });
    try {
      // In a cluster only the writer is sure to have every commit, and a session goes to it by default.
      for await (const record of driver.session({ database: this.address.database }).run(query.text)) {
        if (this.abandoned) throw this.abandoned;
        yield record.toObject() as Row;
      }
    } finally {
      await driver.close();
    }
  }

  /** Makes every later query fail, so that open transactions roll back at their next step. */
  abandon(reason: Error): void {
    this.abandoned = reason;
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  private async collect(query: Query, send: () => Result): Promise<{ rows: unknown[]; updated: boolean }> {
    if (this.abandoned) throw this.abandoned;
    this.onQuery?.(query);
    const { records, summary } = await send();
    const rows = records.map((record) => fromNeo4j(record.toObject()));
    return { rows, updated: summary.counters.containsUpdates() };
  }

  private async inSession<Value>(
    mode: SessionMode,
    work: (session: Session) => Promise<Value>,
  ): Promise<Value> {
    for (let attempt = 0; ; attempt++) {
      const session = this.driver.session({
        database: this.address.database,
        defaultAccessMode: mode,
        bookmarkManager: this.bookmarkManager,
        fetchSize: -1,
      });
      const delay = RETRY_DELAYS_MS[attempt];
      try {
        return await work(session);
      } catch (error) {
        if (delay === undefined || !isTransient(error)) throw explained(error);
      } finally {
        // Closing rolls back, and so does a lost connection: its failure would only hide the outcome.
        await session.close().catch(() => undefined);
      }
      await sleep(delay * (0.5 + Math.random() / 2));
    }
  }
}
