import type { Write } from '../../neo4j/write.js';
import type { Figures } from '../core/figures.js';
import type { BeliefScores } from '../core/interpretation.js';
import { type Earlier, type LifecycleMarks, marksAfter } from '../core/lifecycle-marks.js';
import type { Vertex } from '../core/network.js';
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
  write: Write,
  { id, before, after, vertex, at }: Rescoring,
): LifecycleMarks | undefined {
  if (after.kind === 'ARGUMENT') {
    const hasAged = after.lifecycle === 'OUTDATED' && before.agesAt !== undefined && before.agesAt < at;
    return marksAfter(before, after, vertex, hasAged ? (before.agesAt ?? at) : at);
  }
  // An argument that has just become a belief has a strength and a standing, but no conclusion score.
  scoreMoves.post(write, [{ beliefId: id, before, after }]);
  return undefined;
}
