import { byId, groupBy, required, sum } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { causesBeneath, type PlacedCause } from '../causes.js';
import type { Effects } from '../effects.js';
import type { ScoreMove, VoteChange } from '../events.js';
import type { VoteDirection } from '../model/records.js';
import { countedLinks, upwards } from '../model/topology.js';
import type { StatementWithLinks, StoredEvidence, StoredStatement, Update } from '../nodes.js';
import { type Figures, figuresOf } from '../scoring/figures.js';
import type { BeliefScores } from '../scoring/interpretation.js';
import {
  type EvidenceFigures,
  type IntrinsicFigures,
  type IntrinsicScoring,
  scoreIntrinsically,
  withVoteCounts,
} from '../scoring/intrinsic-figures.js';
import { type Earlier, type LifecycleInfo, lifecycleInfoAfter } from '../scoring/lifecycle-info.js';
import type { Vertex } from '../scoring/network.js';
import { scoringSteps } from '../scoring/score-debate.js';
import { movedFigures, storedFiguresOf } from '../store/figure-properties.js';
import { scoringGraphOf, walk } from '../store/graph.js';
import { talliedStatements } from '../store/records.js';
import { withProperties } from '../store/row-codec.js';
import { applyEvent } from '../writer.js';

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

/** What a statement's new figures mean beyond themselves: a move in a belief's history, or an argument's new status. */
export function consequencesOf(
  before: Earlier & Partial<BeliefScores> & { agesAt?: Date },
  after: Figures,
  vertex: Vertex,
  at: Date,
): { move?: ScoreMove; lifecycleInfo?: LifecycleInfo } {
  // A statement that is new, or has just changed its kind, lacks the figures of its kind.
  if (after.kind === 'BELIEF') return { move: { beliefId: vertex.id, before, after } };
  const agedAt = after.lifecycle === 'OUTDATED' && before.agesAt && before.agesAt < at ? before.agesAt : at;
  return { lifecycleInfo: lifecycleInfoAfter(before, after, vertex, agedAt) };
}

/** What an event leaves to be done before the commit. */
export type Pending = Effects & { causes: PlacedCause[] };

interface Scoring {
  /** The statements to score. Their other reasons keep their stored figures. */
  stored: readonly StatementWithLinks[];
  /** Those of them that have been scored from their records, with their evidence as it is stored. */
  fresh: ReadonlyMap<string, { scoring: IntrinsicScoring; evidence: StoredEvidence[] }>;
  votes?: ReadonlyMap<string, VoteChange[]>;
  causes?: readonly PlacedCause[];
  history: { moves: ScoreMove[]; at: Date; cause?: string };
}

/** Scores the statements, and stores the figures that have moved. */
export async function scoreAndStore(
  tx: WriteTransaction,
  { stored, fresh, votes, causes = [], history }: Scoring,
): Promise<void> {
  const { moves, at } = history;
  const graph = await scoringGraphOf(
    tx,
    stored,
    (node) => fresh.get(node.id)?.scoring.intrinsic ?? afterVotes(node, votes?.get(node.id)),
  );
  const vertices = await tx.budget.runTimeSliced(scoringSteps(graph, at));
  const above = upwards(countedLinks(graph.statements, graph.links));
  const causeAt = causesBeneath(causes, above);
  const [statements, entries]: [Update[], StatementWithLinks[]] = [[], []];
  for (const entry of stored) {
    const vertex = required(vertices, entry.id);
    const after = figuresOf(vertex.given.intrinsic, vertex);
    const moved = movedFigures(entry.node, storedFiguresOf(after, at));
    if (!moved) continue;
    const { move, lifecycleInfo } = consequencesOf(entry.node, after, vertex, at);
    const update = { id: entry.id, ...moved, ...lifecycleInfo };
    if (move) moves.push({ ...move, cause: causeAt.get(entry.id) });
    statements.push(update);
    entries.push(withProperties(entry, update));
  }
  const evidence = [...fresh.values()].flatMap((each) => movedEvidence(each.evidence, each.scoring.evidence));
  // Subscribers above a held statement hear nothing of it.
  const concernedIds = reachable([...fresh.keys(), ...(votes?.keys() ?? [])], above);
  await applyEvent(tx, { type: 'scoresComputed', statements, evidence, history, concernedIds, entries });
}

/** Scores what the effects name from its record, applies their votes to the stored totals, and scores all above those. */
export async function rescore(
  tx: WriteTransaction,
  effects: readonly Pending[],
  at = tx.now,
  cause?: string,
): Promise<void> {
  const ids = new Set(effects.flatMap(({ rescore = [] }) => rescore));
  const votes = groupBy(
    effects.flatMap((each) => each.votes ?? []),
    ({ argumentId }) => argumentId,
  );
  const moves = effects.flatMap(({ scoreMoves = [] }) => scoreMoves);
  if (ids.size + votes.size + moves.length === 0) return;
  const fresh = new Map(
    (await talliedStatements(tx, [...ids])).map(({ record, totals, evidence }) => [
      record.id,
      { scoring: scoreIntrinsically(record, at, totals), evidence },
    ]),
  );
  const stored = await walk(tx, [...new Set([...fresh.keys(), ...votes.keys()])], 'up');
  await scoreAndStore(tx, {
    stored,
    fresh,
    votes,
    causes: effects.flatMap(({ causes }) => causes),
    history: { moves, at, cause },
  });
}
