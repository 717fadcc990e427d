import { byId, required } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';
import type { Write } from '../../neo4j/write.js';
import { appraise, type EvidenceFigures, type OwnFigures } from '../core/appraisal.js';
import { figuresOf } from '../core/figures.js';
import { scoreGraph } from '../core/score-graph.js';
import { countedLinks, upwards } from '../core/topology.js';
import { movedFigures, withAgeing } from '../store/figure-properties.js';
import { walk, withProperties } from '../store/neighbourhoods.js';
import type { Properties, StoredEvidence, StoredStatement } from '../store/nodes.js';
import { saveScoreHistory } from '../store/score-history.js';
import { scoringGraphOf } from '../store/scoring-graph.js';
import { saveEvidenceFigures, talliedStatements } from '../store/scoring.js';
import { setProperties } from '../store/statements.js';
import { noteConsequences } from './consequences.js';

type Update = Properties & { id: string };

function movedEvidence(stored: StoredEvidence[], computed: readonly EvidenceFigures[]): Update[] {
  const storedById = byId(stored);
  return computed.flatMap((figures) => {
    const moved = movedFigures(required(storedById, figures.id), figures);
    return moved ? { id: figures.id, ...moved } : [];
  });
}

async function scoreTouched(write: Write, at: Date, cause?: string): Promise<void> {
  const touchedIds = [...write.touched];
  write.touched.clear();
  const touched = await talliedStatements(write, touchedIds);
  const appraisals = new Map(touched.map(({ record, totals }) => [record.id, appraise(record, at, totals)]));
  const affected = await walk(write, [...appraisals.keys()], 'up');
  const ownOf = (node: StoredStatement): OwnFigures => appraisals.get(node.id)?.own ?? node;
  const graph = await scoringGraphOf(write, affected, ownOf);
  const vertices = scoreGraph(graph, at);
  // Subscribers above a held statement hear nothing of it.
  write.note(reachable(touchedIds, upwards(countedLinks(graph.statements, graph.links))));

  const moves = affected.flatMap((stored) => {
    const { id, node } = stored;
    const vertex = required(vertices, id);
    const after = figuresOf(ownOf(node), vertex);
    const moved = movedFigures(node, withAgeing(after, at));
    if (!moved) return [];
    const marks = noteConsequences(write, { id, before: node, after, vertex, at });
    return { stored, update: { id, ...moved, ...marks } };
  });
  const evidenceUpdates = touched.flatMap(({ record, evidence }) =>
    movedEvidence(evidence, required(appraisals, record.id).evidence),
  );
  await Promise.all([
    setProperties(
      write,
      moves.map(({ update }) => update),
    ),
    saveEvidenceFigures(write, evidenceUpdates),
    saveScoreHistory(write, at, cause),
  ]);
  write.remember(moves.map(({ stored, update }) => withProperties(stored, update)));
}

/**
 * Keeps the invariant that every stored score equals one computed from scratch. A statement's scores depend
 * only on what it carries, on its reasons' scores, and on how many statements each of them supports. So it is
 * enough to appraise what was touched and score all above it, provided that a changed link touches both ends.
 */
export async function rescore(write: Write, at = write.now, cause?: string): Promise<void> {
  await (write.touched.size > 0 ? scoreTouched : saveScoreHistory)(write, at, cause);
}
