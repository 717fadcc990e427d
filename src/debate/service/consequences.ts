import type { WriteTransaction } from '../../db/write-transaction.js';
import type { Figures } from '../scoring/figures.js';
import type { BeliefScores } from '../scoring/interpretation.js';
import { type Earlier, type LifecycleInfo, lifecycleInfoAfter } from '../scoring/lifecycle-info.js';
import type { Vertex } from '../scoring/network.js';
import { scoreMoves } from '../store/score-history.js';

interface Rescoring {
  id: string;
  /** A statement that is new, or has just changed its kind, lacks the figures of its kind. */
  before: Earlier & Partial<BeliefScores> & { agesAt?: Date };
  after: Figures;
  vertex: Vertex;
  at: Date;
}

/** Posts a belief's move for its history, and returns the marks that an argument is to get. */
export function noteConsequences(
  tx: WriteTransaction,
  { id, before, after, vertex, at }: Rescoring,
): LifecycleInfo | undefined {
  if (after.kind === 'ARGUMENT') {
    const hasAged = after.lifecycle === 'OUTDATED' && before.agesAt !== undefined && before.agesAt < at;
    return lifecycleInfoAfter(before, after, vertex, hasAged ? (before.agesAt ?? at) : at);
  }
  // An argument that has just become a belief has a strength and a standing, but no conclusion score.
  scoreMoves.post(tx, [{ beliefId: id, before, after }]);
  return undefined;
}
