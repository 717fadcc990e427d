import { appraise } from '../../beliefs/core/appraisal.js';
import type { VoteTotals } from '../../beliefs/core/inputs.js';
import {
  groupsOf,
  type Network,
  type Settled,
  type Subject,
  type Vertex,
  verticesOf,
} from '../../beliefs/core/network.js';
import type { Link, StatementRecord } from '../../beliefs/core/records.js';
import { countedLinks, downwards } from '../../beliefs/core/topology.js';
import { groupBy, required } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';

/** All that an explanation needs of a statement. */
export interface Staged extends Pick<StatementRecord, 'id' | 'held' | 'conditions' | 'otherwiseValidity'> {
  own: Subject;
  /** Its scores in the graph as it is, where they are known. */
  stored?: Settled;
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

/** The part of a scene that the belief's scores depend on: nothing held, nor what hangs only on that. */
export function countedNetwork({ topId, statements, links }: Scene): { network: Network; top: Vertex } {
  const counted = reachable([topId], downwards(countedLinks([...statements.values()], links)));
  const vertices = verticesOf({
    statements: [...statements.values()].filter(({ id }) => counted.has(id)),
    links: links.filter(({ fromId }) => counted.has(fromId)),
  });
  return { network: groupsOf(vertices), top: required(vertices, topId) };
}
