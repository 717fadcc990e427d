import { setTimeout as sleep } from 'node:timers/promises';
import neo4j, { type Config, type Driver, type Result, type Session, type SessionMode } from 'neo4j-driver';
import { Deadline } from './deadline.js';
import { explained, noAnswer, retryDelayOf } from './failures.js';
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

const READ_TIMEOUT_MS = 60_000;
/** For a query that takes no time unless something is wrong. */
const PROMPT_TIMEOUT_MS = 10_000;
/** Neo4j ends a query at its time-out, and says so. We wait this much longer, in case it has stopped answering. */
const GRACE_MS = 2_000;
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

type SessionWork<Value> = (session: Session, deadline: Deadline) => Promise<Value>;

/** The one executor: every query passes through here. */
export class Database implements QueryRunner {
  /**
   * Reads from a cluster's writer, which alone is sure to have other instances' commits. Its bookmark then
   * makes every later read here wait until its server has them too.
   */
  readonly onWriter: QueryRunner = {
    run: (query, parameters) => this.read(query, parameters, 'WRITE', READ_TIMEOUT_MS),
  };
  /** The same, for a small query on which others wait. */
  readonly promptly: QueryRunner = {
    run: (query, parameters) => this.read(query, parameters, 'WRITE', PROMPT_TIMEOUT_MS),
  };
  private readonly driver: Driver;
  /** What the writer has been seen to have. Of queries that ran side by side, any may have the latest. */
  private readonly bookmarks = new Set<string>();
  private abandoned?: Error;

  constructor(
    private readonly address: Neo4jAddress,
    private readonly onQuery?: (query: Query) => void,
  ) {
    this.driver = connect(address, { disableLosslessIntegers: true });
  }

  /** Reads outside any transaction of ours, which costs half as much as inside one. */
  run<Row>(query: Query, parameters?: QueryParameters): Promise<Row[]> {
    return this.read(query, parameters, 'READ', READ_TIMEOUT_MS);
  }

  /**
   * Runs the work in a transaction, which is rolled back unless the work commits it. After a transient
   * failure the work runs again, even if that failure cut off its commit.
   */
  transaction<Value>(timeoutMs: number, work: (transaction: Transaction) => Promise<Value>): Promise<Value> {
    return this.inSession('WRITE', timeoutMs, (session, deadline) => {
      const open = session.beginTransaction({ timeout: timeoutMs });
      const transaction = {
        updates: 0,
        commit: async (): Promise<void> => {
          deadline.throwIfPassed();
          await open.commit();
        },
        run: async <Row>(query: Query, parameters: QueryParameters = {}): Promise<Row[]> => {
          deadline.throwIfPassed();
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

  private read<Row>(
    query: Query,
    parameters: QueryParameters = {},
    mode: SessionMode,
    timeout: number,
  ): Promise<Row[]> {
    return this.inSession(mode, timeout, async (session) => {
      const send = (): Result => session.run(query.text, toNeo4j(parameters), { timeout });
      return (await this.collect(query, send)).rows as Row[];
    });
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
    timeoutMs: number,
    work: SessionWork<Value>,
  ): Promise<Value> {
    const start = performance.now();
    for (let attempt = 0; ; attempt++) {
      try {
        // A read that has failed may have waited for a bookmark that will never come. The writer needs none.
        return await this.attempt(attempt === 0 ? mode : 'WRITE', timeoutMs, work);
      } catch (error) {
        const delay = retryDelayOf(error, attempt, performance.now() - start);
        if (delay === undefined) throw explained(error);
        await sleep(delay * (0.5 + Math.random() / 2));
      }
    }
  }

  /**
   * The writer is sent no bookmark, and its own replaces those that were known when it was asked. A database that is
   * put back from a snapshot has lower transaction ids than before, and would wait for good to reach the old ones.
   */
  private async attempt<Value>(
    mode: SessionMode,
    timeoutMs: number,
    work: SessionWork<Value>,
  ): Promise<Value> {
    const known = [...this.bookmarks];
    const session = this.driver.session({
      database: this.address.database,
      defaultAccessMode: mode,
      bookmarks: mode === 'READ' ? known : [],
      fetchSize: -1,
    });
    const deadline = new Deadline(timeoutMs + GRACE_MS, noAnswer);
    try {
      const value = await deadline.race(work(session, deadline));
      const latest = mode === 'WRITE' ? session.lastBookmarks() : [];
      if (latest.length > 0) for (const bookmark of known) this.bookmarks.delete(bookmark);
      for (const bookmark of latest) this.bookmarks.add(bookmark);
      return value;
    } finally {
      // Closing rolls back, and so does a lost connection: its failure would only hide the outcome.
      await deadline.race(session.close()).catch(() => undefined);
      deadline.cancel();
    }
  }
}
