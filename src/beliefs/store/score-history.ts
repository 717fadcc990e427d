import { groupBy } from '../../common/collections.js';
import { whole } from '../../common/rounding.js';
import { Notices } from '../../neo4j/notices.js';
import { queriesIn } from '../../neo4j/queries.js';
import { runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
import type { BeliefScores } from '../core/interpretation.js';
import { describeMove } from '../core/score-moves.js';

const cypher = queriesIn('beliefs/history', ['appendScores']);

export const scoreMoves = new Notices<{
  beliefId: string;
  before?: Partial<BeliefScores>;
  after: BeliefScores;
}>();

/** Adds an entry for each belief whose whole scores the posted moves, taken together, have changed. */
export async function saveScoreHistory(write: Write, at: Date, cause?: string): Promise<void> {
  const rows = [...groupBy(scoreMoves.take(write), ({ beliefId }) => beliefId)].flatMap(
    ([beliefId, moves]) => {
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
          sequence: write.nextSequence(),
        },
      };
    },
  );
  await runForRows(write, cypher.appendScores, rows);
}
