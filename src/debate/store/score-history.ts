import { groupBy } from '../../common/collections.js';
import { whole } from '../../common/rounding.js';
import { Notices } from '../../db/notices.js';
import { queriesIn } from '../../db/queries.js';
import { runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { type BeliefScores, describeMove } from '../scoring/interpretation.js';

const cypher = queriesIn('debate/history', ['appendScores']);

export const scoreMoves = new Notices<{
  beliefId: string;
  before?: Partial<BeliefScores>;
  after: BeliefScores;
}>();

/** Adds an entry for each belief whose whole scores the posted moves, taken together, have changed. */
export async function saveScoreHistory(tx: WriteTransaction, at: Date, cause?: string): Promise<void> {
  const rows = [...groupBy(scoreMoves.take(tx), ({ beliefId }) => beliefId)].flatMap(([beliefId, moves]) => {
    const after = moves.at(-1)?.after;
    const move = after && describeMove(moves[0]?.before ?? {}, after);
    if (!after || !move) return [];
    const { standing, conclusionScore, strength } = after;
    const name = `Standing ${whole(standing)}`;
    const summary = cause ? `${cause} ${move}` : move;
    return {
      beliefId,
      properties: {
        name,
        at,
        standing,
        conclusionScore,
        strength,
        summary,
        sequence: tx.nextSequence(),
      },
    };
  });
  await runForRows(tx, cypher.appendScores, rows);
}
