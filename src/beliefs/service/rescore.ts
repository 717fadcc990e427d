import { byId, required } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';
import type { Write } from '../../neo4j/write.js';
import { appraise, countedAs, type EvidenceFigures, type OwnFigures, withScores } from '../core/figures.js';
import type { NamedTerm } from '../core/lifecycle-marks.js';
import { scoreGraph } from '../core/score-graph.js';
import { upwards } from '../core/topology.js';
import { movedFigures, withAgeing } from '../store/figure-properties.js';
import { idsAbove } from '../store/links.js';
import type { Properties, StoredEvidence, StoredStatement } from '../store/nodes.js';
import { saveScoreHistory } from '../store/score-history.js';
import { neighbourhoods, saveEvidenceFigures, scoringGraphOf, talliedStatements } from '../store/scoring.js';
import { setProperties } from '../store/statements.js';
import { noteConsequences } from './consequences.js';

type Update = Properties & { id: string };

function movedEvidence(stored: StoredEvidence[], computed: EvidenceFigures[]): Update[] {
  const storedById = byId(stored);
  return computed.flatMap((figures) => {
    const moved = movedFigures(required(storedById, figures.id), figures);
    return moved ? { id: figures.id, ...moved } : [];
  });
}

async function scoreTouched(write: Write, at: Date): Promise<void> {
  const [affectedIds, touched] = await Promise.all([
    idsAbove(write, write.touched),
    talliedStatements(write, write.touched),
  ]);
  const appraisals = new Map(touched.map(({ record, totals }) => [record.id, appraise(record, at, totals)]));
  const stored = await neighbourhoods(write, affectedIds);
  const ownOf = (node: StoredStatement): OwnFigures => appraisals.get(node.id)?.own ?? node;
  const graph = scoringGraphOf(stored, ownOf);
  const scores = scoreGraph(graph, at);
  // The graph has no link from a held statement, so subscribers above one hear nothing of it.
  write.note(reachable(write.touched, upwards(graph.links)));
  write.touched.clear();

  const updates = stored.flatMap(({ node, reasons }): Update | [] => {
    const after = withScores(ownOf(node), required(scores, node.id));
    const moved = movedFigures(node, withAgeing(after, at));
    if (!moved) return [];
    const terms = (): NamedTerm[] =>
      reasons.map((reason) => ({ ...reason, ...countedAs(after, scores.get(reason.id) ?? reason) }));
    return {
      id: node.id,
      ...moved,
      ...noteConsequences(write, { id: node.id, before: node, after, reasons: terms, at }),
    };
  });
  const evidenceUpdates = touched.flatMap(({ record, evidence }) =>
    movedEvidence(evidence, required(appraisals, record.id).evidence),
  );
  await Promise.all([setProperties(write, updates), saveEvidenceFigures(write, evidenceUpdates)]);
}

/**
 * Keeps the invariant that every stored score equals one computed from scratch. A statement's scores depend
 * only on what it carries, on its reasons' scores, and on how many statements each of them supports. So it is
 * enough to appraise what was touched and score all above it, provided that a changed link touches both ends.
 */
export async function rescore(write: Write, at = write.now, cause?: string): Promise<void> {
  if (write.touched.size > 0) await scoreTouched(write, at);
  await saveScoreHistory(write, at, cause);
}
