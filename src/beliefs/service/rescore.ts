import { required } from '../../common/collections.js';
import type { Runner } from '../../neo4j/database.js';
import type { WriteDoor } from '../../neo4j/write-door.js';
import type { Write } from '../../neo4j/write.js';
import { appraise, type EvidenceFigures, type OwnFigures, withScores } from '../core/figures.js';
import { scoreGraph } from '../core/score-graph.js';
import { movedFigures, withAgeing } from '../store/figure-properties.js';
import { idsAbove } from '../store/links.js';
import type { Properties, StoredEvidence, StoredStatement } from '../store/nodes.js';
import {
  dueToAge,
  neighbourhoods,
  saveEvidenceFigures,
  scoringGraphOf,
  talliedStatements,
} from '../store/scoring.js';
import { setProperties } from '../store/statements.js';

type Update = Properties & { id: string };

function movedEvidence(stored: StoredEvidence[], computed: EvidenceFigures[]): Update[] {
  const storedById = new Map(stored.map((node) => [node.id, node]));
  return computed.flatMap((figures) => {
    const moved = movedFigures(required(storedById, figures.id), figures);
    return moved ? { id: figures.id, ...moved } : [];
  });
}

/**
 * Keeps the invariant that every stored score equals one computed from scratch. A statement's scores depend
 * only on what it carries, on its reasons' scores, and on how many statements each of them supports. So it is
 * enough to appraise what was touched and score all above it, provided that a changed link touches both ends.
 */
export async function rescore(write: Write): Promise<void> {
  if (write.touched.size === 0) return;
  const [affectedIds, touched] = await Promise.all([
    idsAbove(write, write.touched),
    talliedStatements(write, write.touched),
  ]);
  write.note(write.touched);
  write.note(affectedIds);
  write.touched.clear();

  const appraisals = new Map(
    touched.map(({ record, totals }) => [record.id, appraise(record, write.now, totals)]),
  );
  const stored = await neighbourhoods(write, affectedIds);
  const ownOf = (node: StoredStatement): OwnFigures => appraisals.get(node.id)?.own ?? node;
  const scores = scoreGraph(scoringGraphOf(stored, ownOf), write.now);

  const updates = stored.flatMap(({ node }): Update | [] => {
    const figures = withScores(ownOf(node), required(scores, node.id));
    const moved = movedFigures(node, withAgeing(figures, write.now));
    return moved ? { id: node.id, ...moved } : [];
  });
  const evidenceUpdates = touched.flatMap(({ record, evidence }) =>
    movedEvidence(evidence, required(appraisals, record.id).evidence),
  );
  await Promise.all([setProperties(write, updates), saveEvidenceFigures(write, evidenceUpdates)]);
}

/** Rescores the arguments whose freshness has run out. */
export async function age(write: Write): Promise<void> {
  write.touch(await dueToAge(write, write.now));
  await rescore(write);
}

/** Looks first, so that the lock is taken only when something is due. */
export async function ageIfDue(runner: Runner, door: WriteDoor, now: Date): Promise<void> {
  if ((await dueToAge(runner, now)).length > 0) await door.write(age);
}
