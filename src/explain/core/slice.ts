import { groupBy, required, sum } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';
import type { Steps } from '../../common/steps.js';
import type { Link, StatementRecord } from '../../debate/model/records.js';
import { downwards } from '../../debate/model/topology.js';
import type { VoteTotals } from '../../debate/scoring/inputs.js';
import type { ScoreBasis } from '../../debate/scoring/interpretation.js';
import { scoreIntrinsically } from '../../debate/scoring/intrinsic-figures.js';
import {
  type Candidate,
  type FixedScores,
  groupsOf,
  type Network,
  type Vertex,
  verticesOf,
} from '../../debate/scoring/network.js';
import { rankGroup } from '../../debate/scoring/reason-rank.js';
import { type Semantics, solve } from '../../debate/scoring/solver.js';
import { standingAt } from '../../debate/scoring/standing.js';
import { strengthAt } from '../../debate/scoring/strength.js';

/** All that an explanation needs of a statement. */
export interface SliceNode extends Candidate, Pick<StatementRecord, 'conditions' | 'otherwiseValidity'> {
  /** Its scores in the graph as it is, where they are known. */
  stored?: FixedScores;
}

export function sliceNodeOf(record: StatementRecord, now: Date, totals?: VoteTotals): SliceNode {
  const { id, held, conditions, otherwiseValidity } = record;
  return {
    id,
    held,
    conditions,
    otherwiseValidity,
    intrinsic: scoreIntrinsically(record, now, totals).intrinsic,
  };
}

/** A belief with all beneath it, held statements too. */
export interface DebateSlice<Statement extends SliceNode = SliceNode> {
  topId: string;
  statements: ReadonlyMap<string, Statement>;
  /** All that leave those statements. One that leads outside still divides a PageRank, and keeps an argument alive. */
  links: readonly Link[];
}

/** Cuts slices out of a larger graph. */
export function slicesIn<Statement extends SliceNode>(
  statements: ReadonlyMap<string, Statement>,
  links: readonly Link[],
): (topId: string) => DebateSlice<Statement> {
  const known = links.filter(({ fromId }) => statements.has(fromId));
  const [beneath, leaving] = [downwards(known), groupBy(known, ({ fromId }) => fromId)];
  return (topId) => {
    const ids = [...reachable([topId], beneath)];
    return {
      topId,
      statements: new Map(ids.map((id) => [id, required(statements, id)])),
      links: ids.flatMap((id) => leaving.get(id) ?? []),
    };
  };
}

/** A belief, and the statements that its scores depend on. */
export interface CountedNetwork {
  network: Network;
  top: Vertex;
}

/** Leaves out what is held, and what hangs only on that. */
export function countedNetwork({ topId, statements, links }: DebateSlice): CountedNetwork {
  const vertices = verticesOf({ statements: [...statements.values()], links });
  const top = required(vertices, topId);
  return { network: groupsOf([top]), top };
}

// A step is one visit to a reason in the strength model. Other work is counted at what it costs beside that.
export const STEPS = {
  perRanking: 20,
  perRescoring: 10,
  perDraw: 10,
  perTrial: 40,
  perPlacing: 100,
  perCopy: 2_000,
};

/** The network beneath a belief, with one of its scores worked out. */
export function* solvedNetwork(slice: DebateSlice, semantics: Semantics): Steps<CountedNetwork> {
  const counted = countedNetwork(slice);
  yield slice.statements.size * STEPS.perPlacing;
  yield* solve(counted.network, semantics);
  return counted;
}

/** Works out one of the belief's scores, and spares the others. */
export function* evaluate({ network, top }: CountedNetwork, basis: ScoreBasis, now: Date): Steps<number> {
  if (basis !== 'CONCLUSION') {
    const semantics = basis === 'STANDING' ? standingAt(now) : strengthAt(now);
    yield* solve(network, semantics);
    return top[semantics.score];
  }
  for (const group of network) rankGroup(group, now);
  yield sum(network, ({ length }) => length) * STEPS.perRanking;
  return top.rank.weightedScore;
}
