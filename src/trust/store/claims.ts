import { queriesIn } from '../../db/queries.js';
import { batchRead, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { ClaimRecord } from '../core/events.js';

const cypher = queriesIn('trust/claims', ['claims', 'appendClaims']);

interface StoredClaim extends Omit<ClaimRecord, 'personId'> {
  /** An imported claim has one, by which it is known again. */
  id?: string;
  timestamp: Date;
}

/** Each person's claims, the earliest first. */
export const claimsBy = batchRead<StoredClaim[]>(cypher.claims);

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
