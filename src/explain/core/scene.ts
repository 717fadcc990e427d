import { appraise } from '../../beliefs/core/appraisal.js';
import type { VoteTotals } from '../../beliefs/core/inputs.js';
import {
  type Candidate,
  type FixedScores,
  groupsOf,
  type Network,
  type Vertex,
  verticesOf,
} from '../../beliefs/core/network.js';
import type { Link, StatementRecord } from '../../beliefs/core/records.js';
import { downwards } from '../../beliefs/core/topology.js';
import { groupBy, required } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';

/** All that an explanation needs of a statement. */
export interface Staged extends Candidate, Pick<StatementRecord, 'conditions' | 'otherwiseValidity'> {
  /** Its scores in the graph as it is, where they are known. */
  stored?: FixedScores;
}

export function stage(record: StatementRecord, now: Date, totals?: VoteTotals): Staged {
  const { id, held, conditions, otherwiseValidity } = record;
  return { id, held, conditions, otherwiseValidity, own: appraise(record, now, totals).own };
}

/** A belief with all beneath it, held statements too. */
export interface Scene<Statement extends Staged = Staged> {
  topId: string;
  statements: ReadonlyMap<string, Statement>;
  /** All that leave those statements. One that leads outside still divides a PageRank, and keeps an argument alive. */
  links: readonly Link[];
}

/** Cuts scenes out of a larger graph. */
export function scenesIn<Statement extends Staged>(
  statements: ReadonlyMap<string, Statement>,
  links: readonly Link[],
): (topId: string) => Scene<Statement> {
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
export function countedNetwork({ topId, statements, links }: Scene): CountedNetwork {
  const vertices = verticesOf({ statements: [...statements.values()], links });
  const top = required(vertices, topId);
  return { network: groupsOf([top]), top };
}
