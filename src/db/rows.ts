import { chunks } from '../common/collections.js';
import type { QueryParameters, QueryRunner } from './database.js';
import type { Query } from './queries.js';

/** Bounds the memory that one message takes on either side, and the time for which the driver holds the event loop. */
const ROWS_PER_QUERY = 2_000;

/** Runs a query that unwinds `$rows`, in as many parts as the rows need: with no rows, not at all. */
export async function runForRows<Row>(
  runner: QueryRunner,
  query: Query,
  rows: readonly unknown[],
  parameters?: QueryParameters,
): Promise<Row[]> {
  const results: Row[][] = [];
  for (const part of chunks(rows, ROWS_PER_QUERY)) {
    results.push(await runner.run<Row>(query, { ...parameters, rows: part }));
  }
  return results.flat();
}

/** Runs a query that unwinds ids as `$rows` and returns an `id` and a `value` for those that it finds. */
export async function lookUp<Value>(
  runner: QueryRunner,
  query: Query,
  ids: readonly string[],
  parameters?: QueryParameters,
): Promise<Map<string, Value>> {
  const rows = await runForRows<{ id: string; value: Value }>(runner, query, ids, parameters);
  return new Map(rows.map(({ id, value }) => [id, value]));
}

type Lookup<Value, Given> = (
  runner: QueryRunner,
  ids: readonly string[],
  given?: Given,
) => Promise<Map<string, Value>>;

/** Makes a function of such a query. `Given` is what it takes beside the ids. */
export function batchRead<Value, Given extends object = never>(query: Query): Lookup<Value, Given> {
  return (runner, ids, given) => lookUp(runner, query, ids, { ...given });
}

/** Runs a query that returns one row with a `value`, or none. */
export async function readValue<Value>(
  runner: QueryRunner,
  query: Query,
  parameters?: QueryParameters,
): Promise<Value | undefined> {
  const [row] = await runner.run<{ value: Value }>(query, parameters);
  return row?.value;
}

/** Runs a query that returns a `value` in each row. */
export async function readValues<Value>(
  runner: QueryRunner,
  query: Query,
  parameters?: QueryParameters,
): Promise<Value[]> {
  const rows = await runner.run<{ value: Value }>(query, parameters);
  return rows.map(({ value }) => value);
}
