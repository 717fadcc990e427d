import { byId, groupBy, required, sum } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { VoteDirection } from '../model/records.js';
import { countedLinks, upwards } from '../model/topology.js';
import { figuresOf } from '../scoring/figures.js';
import {
  type EvidenceFigures,
  type IntrinsicFigures,
  type IntrinsicScoring,
  scoreIntrinsically,
  withVoteCounts,
} from '../scoring/intrinsic-figures.js';
import type { Candidate } from '../scoring/network.js';
import { type ScoredGraph, scoreGraph } from '../scoring/score-debate.js';
import { movedFigures, withAgeing } from '../store/figure-properties.js';
import { type StatementWithLinks, withProperties } from '../store/neighbourhoods.js';
import type { Properties, StoredEvidence, StoredStatement } from '../store/nodes.js';
import { type VoteChange, voteChanges } from '../store/opinions.js';
import { saveScoreHistory } from '../store/score-history.js';
import { scoringGraphOf } from '../store/scoring-graph.js';
import { saveEvidenceFigures, talliedStatements } from '../store/scoring.js';
import { setProperties } from '../store/statements.js';
import { walk } from '../store/walks.js';
import { noteConsequences } from './consequences.js';

type Update = Properties & { id: string };

function movedEvidence(stored: StoredEvidence[], computed: readonly EvidenceFigures[]): Update[] {
  const storedById = byId(stored);
  return computed.flatMap((figures) => {
    const moved = movedFigures(required(storedById, figures.id), figures);
    return moved ? { id: figures.id, ...moved } : [];
  });
}

function afterVotes(node: StoredStatement, changes: readonly VoteChange[] = []): IntrinsicFigures {
  if (node.kind === 'BELIEF' || changes.length === 0) return node;
  const gained = (side: VoteDirection): number =>
    sum(changes, ({ direction, was }) => Number(direction === side) - Number(was === side));
  const counts = { up: node.upVotes + gained('UP'), down: node.downVotes + gained('DOWN') };
  return withVoteCounts(node, counts, {
    authorExpertise: node.authorExpertise ?? 0,
    magnitudes: node.stakeholderMagnitudes ?? [],
  });
}

/** Statements that have been scored anew. */
interface Scoring {
  stored: readonly StatementWithLinks[];
  vertices: ScoredGraph<Candidate & { intrinsic: IntrinsicFigures }>;
  /** Those of them that were appraised from their records, with their evidence as it is stored. */
  appraised: ReadonlyMap<string, { appraisal: IntrinsicScoring; evidence: StoredEvidence[] }>;
  at: Date;
  /** Opens the entries that it adds to the histories of beliefs. */
  cause?: string;
}

/** Stores the figures that have moved, with what follows for lifecycles and histories. */
export async function storeScores(tx: WriteTransaction, scoring: Scoring): Promise<void> {
  const { vertices, appraised, at, cause } = scoring;
  const moves = scoring.stored.flatMap((stored) => {
    const { id, node } = stored;
    const vertex = required(vertices, id);
    const after = figuresOf(vertex.given.intrinsic, vertex);
    const moved = movedFigures(node, withAgeing(after, at));
    if (!moved) return [];
    const marks = noteConsequences(tx, { id, before: node, after, vertex, at });
    return { stored, update: { id, ...moved, ...marks } };
  });
  const evidenceUpdates = [...appraised.values()].flatMap(({ appraisal, evidence }) =>
    movedEvidence(evidence, appraisal.evidence),
  );
  await Promise.all([
    setProperties(
      tx,
      moves.map(({ update }) => update),
    ),
    saveEvidenceFigures(tx, evidenceUpdates),
    saveScoreHistory(tx, at, cause),
  ]);
  tx.remember(moves.map(({ stored, update }) => withProperties(stored, update)));
}

async function scoreChanged(
  tx: WriteTransaction,
  votes: Map<string, VoteChange[]>,
  at: Date,
  cause?: string,
): Promise<void> {
  const touched = await talliedStatements(tx, [...tx.touched]);
  tx.touched.clear();
  const appraised = new Map(
    touched.map(({ record, totals, evidence }) => [
      record.id,
      { appraisal: scoreIntrinsically(record, at, totals), evidence },
    ]),
  );
  const changedIds = [...new Set([...appraised.keys(), ...votes.keys()])];
  const stored = await walk(tx, changedIds, 'up');
  const ownOf = (node: StoredStatement): IntrinsicFigures =>
    appraised.get(node.id)?.appraisal.intrinsic ?? afterVotes(node, votes.get(node.id));
  const graph = await scoringGraphOf(tx, stored, ownOf);
  // Subscribers above a held statement hear nothing of it.
  tx.note(reachable(changedIds, upwards(countedLinks(graph.statements, graph.links))));
  await storeScores(tx, { stored, vertices: scoreGraph(graph, at), appraised, at, cause });
}

/**
 * Keeps the invariant that every stored score equals one computed from scratch. A statement's scores depend
 * only on what it carries, on its reasons' scores, and on how many statements each of them supports. So it is
 * enough to appraise what was touched and score all above it, provided that a changed link touches both ends.
 */
export async function rescore(tx: WriteTransaction, at = tx.now, cause?: string): Promise<void> {
  const votes = groupBy(voteChanges.take(tx), ({ argumentId }) => argumentId);
  if (tx.touched.size + votes.size > 0) await scoreChanged(tx, votes, at, cause);
  else await saveScoreHistory(tx, at, cause);
}
