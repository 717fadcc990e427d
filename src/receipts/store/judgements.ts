import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { readValue } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
import type { GivenScores } from '../core/scores.js';

const cypher = queriesIn('receipts', ['judgement', 'keepJudgement']);

/** The id is a hash of the exchange, the model and the rubric's version. */
export function storedJudgement(runner: Runner, id: string): Promise<GivenScores | undefined> {
  return readValue(runner, cypher.judgement, { id });
}

/** Returns the scores that stand, which are these unless others came first. */
export async function keepJudgement(write: Write, id: string, scores: GivenScores): Promise<GivenScores> {
  return (await readValue<GivenScores>(write, cypher.keepJudgement, { id, scores })) ?? scores;
}
