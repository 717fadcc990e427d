import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { lookUp, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { ClaimRecord } from '../core/events.js';

const cypher = queriesIn('trust/claims', ['claims', 'appendClaims']);

export interface StoredClaim extends Omit<ClaimRecord, 'personId'> {
  /** An imported claim has one, by which it is known again. */
  id?: string;
  timestamp: Date;
}

/** Each person's claims, the earliest first. */
export function claimsBy(
  runner: QueryRunner,
  personIds: readonly string[],
): Promise<Map<string, StoredClaim[]>> {
  return lookUp(runner, cypher.claims, personIds);
}

/** Their people and concepts must exist. */
export async function appendClaims(
  tx: WriteTransaction,
  claims: readonly (ClaimRecord & { id?: string })[],
): Promise<void> {
  const rows = claims.map((claim) => ({
    ...claim,
    timestamp: claim.timestamp ?? tx.now,
    sequence: tx.nextSequence(),
  }));
  await runForRows(tx, cypher.appendClaims, rows);
}
