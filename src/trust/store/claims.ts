import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { lookUp, runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
import type { ClaimRecord } from '../core/events.js';

const cypher = queriesIn('trust/claims', ['claims', 'appendClaims']);

export interface StoredClaim extends Omit<ClaimRecord, 'personId'> {
  /** An imported claim has one, by which it is known again. */
  id?: string;
  timestamp: Date;
}

/** Each person's claims, the earliest first. */
export function claimsBy(runner: Runner, personIds: readonly string[]): Promise<Map<string, StoredClaim[]>> {
  return lookUp(runner, cypher.claims, personIds);
}

/** Their people and concepts must exist. */
export async function appendClaims(
  write: Write,
  claims: readonly (ClaimRecord & { id?: string })[],
): Promise<void> {
  const rows = claims.map((claim) => ({
    ...claim,
    timestamp: claim.timestamp ?? write.now,
    sequence: write.nextSequence(),
  }));
  await runForRows(write, cypher.appendClaims, rows);
}
