import type { Row, Window } from '../../common/paging.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn, type Query } from '../../db/queries.js';
import { batchRead, lookUp, readValue, readValues } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { ReceiptKey } from '../core/keys.js';
import { type ReceiptStatus, statusOf } from '../core/principles.js';
import type { Receipt } from '../core/wire.js';

const cypher = queriesIn('receipts', [
  'receiptsByHash',
  'receiptById',
  'heads',
  'appendReceipt',
  'pseudonymOf',
  'keys',
  'allPage',
  'allCount',
  'sessionPage',
  'sessionCount',
  'attach',
  'detach',
  'receiptsOfArguments',
]);

interface StoredHead {
  hash: string;
  number: number;
  timestamp: Date;
}

interface ReceiptFilter {
  sessionId?: string;
  agentId?: string;
  status?: ReceiptStatus;
}

interface NewReceipt {
  receipt: Receipt;
  number: number;
  key: ReceiptKey;
  id?: string;
  inputDigest: string;
}

/** What was signed is kept as it was written. The other properties are for finding it. */
async function documents(
  runner: QueryRunner,
  query: Query,
  ids: readonly string[],
): Promise<Map<string, Receipt>> {
  const found = await lookUp<string>(runner, query, ids);
  return new Map([...found].map(([id, document]) => [id, JSON.parse(document) as Receipt]));
}

export function receiptsByHash(
  runner: QueryRunner,
  hashes: readonly string[],
): Promise<Map<string, Receipt>> {
  return documents(runner, cypher.receiptsByHash, hashes);
}

export function receiptsOfArguments(
  runner: QueryRunner,
  argumentIds: readonly string[],
): Promise<Map<string, Receipt>> {
  return documents(runner, cypher.receiptsOfArguments, argumentIds);
}

export function receiptById(
  runner: QueryRunner,
  id: string,
): Promise<{ hash: string; inputDigest: string } | undefined> {
  return readValue(runner, cypher.receiptById, { id });
}

export const headsOf = batchRead<StoredHead>(cypher.heads);

export async function receiptRows(
  runner: QueryRunner,
  filter: ReceiptFilter,
  window: Window,
): Promise<Row<{ id: string; receipt: Receipt }>[]> {
  const query = filter.sessionId === undefined ? cypher.allPage : cypher.sessionPage;
  const rows = await runner.run<{ key: number; document: string }>(query, { ...filter, ...window });
  return rows.map(({ key, document }) => ({
    key,
    node: { id: '', receipt: JSON.parse(document) as Receipt },
  }));
}

export function receiptCount(runner: QueryRunner, filter: ReceiptFilter): Promise<number | undefined> {
  return readValue(runner, filter.sessionId === undefined ? cypher.allCount : cypher.sessionCount, {
    ...filter,
  });
}

/** Every key that has signed a receipt. */
export function storedKeys(runner: QueryRunner): Promise<ReceiptKey[]> {
  return readValues(runner, cypher.keys);
}

/** The person must exist. */
export function pseudonymOf(tx: WriteTransaction, personId: string): Promise<string | undefined> {
  return readValue(tx, cypher.pseudonymOf, { personId });
}

export async function appendReceipt(
  tx: WriteTransaction,
  { receipt, number, key, id, inputDigest }: NewReceipt,
): Promise<void> {
  const { receiptHash: hash, sessionId, agentId, scores } = receipt;
  const status = statusOf(scores.overall);
  const properties = {
    ...{ hash, id, inputDigest, sessionId, agentId, status },
    name: `${status} ${scores.overall}`,
    overall: BigInt(scores.overall),
    timestamp: new Date(receipt.timestamp),
    number: BigInt(number),
    sequence: tx.nextSequence(),
    document: JSON.stringify(receipt),
  };
  await tx.run(cypher.appendReceipt, { properties, key, previousHash: receipt.prevReceiptHash });
}

export async function attachReceipt(tx: WriteTransaction, argumentId: string, hash: string): Promise<void> {
  await tx.run(cypher.attach, { argumentId, hash });
}

export async function detachReceipt(tx: WriteTransaction, argumentId: string): Promise<void> {
  await tx.run(cypher.detach, { argumentId });
}
