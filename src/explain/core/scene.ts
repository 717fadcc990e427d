import { appraise, appraiseArgument, graphOf } from '../../beliefs/core/figures.js';
import { inputsOf, type VoteTotals } from '../../beliefs/core/inputs.js';
import { reviewTotals, voteWeights } from '../../beliefs/core/merits.js';
import { type Network, networkOf, type SubjectFigures, type Vertex } from '../../beliefs/core/network.js';
import type { Link, StatementRecord } from '../../beliefs/core/records.js';
import { downwards } from '../../beliefs/core/topology.js';
import { compareText, groupBy, required } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';

/** The weights of an argument's votes, and the counts of its evidence's reviews. */
export type Opinions = Record<'up' | 'down' | 'verified' | 'disputed', number>;

/** All that an explanation needs of a statement. */
export interface Staged extends Pick<StatementRecord, 'id' | 'held' | 'conditions' | 'otherwiseValidity'> {
  own: SubjectFigures;
  opinions?: Opinions;
}

export function stage(record: StatementRecord, now: Date, totals?: VoteTotals): Staged {
  const { id, held, conditions, otherwiseValidity } = record;
  if (record.kind === 'BELIEF') return { id, held, own: appraise(record, now).own };
  const inputs = inputsOf(record, now, totals);
  const opinions = { ...voteWeights(inputs), ...reviewTotals(inputs) };
  return { id, held, conditions, otherwiseValidity, opinions, own: appraiseArgument(inputs).own };
}

/** A belief with all beneath it, held statements too. */
export interface Scene<Statement extends Staged = Staged> {
  topId: string;
  /** In the order of their ids. */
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
    const ids = [...reachable([topId], beneath)].sort(compareText);
    return {
      topId,
      statements: new Map(ids.map((id) => [id, required(statements, id)])),
      links: ids.flatMap((id) => leaving.get(id) ?? []),
    };
  };
}

/** The part of a scene that the belief's scores depend on: nothing held, nor what hangs only on that. */
export function countedNetwork({ topId, statements, links }: Scene): { network: Network; top: Vertex } {
  const graph = graphOf([...statements.values()], links);
  const counted = reachable([topId], downwards(graph.links));
  const network = networkOf({
    subjects: graph.subjects.filter(({ id }) => counted.has(id)),
    links: graph.links.filter(({ toId }) => counted.has(toId)),
  });
  return { network, top: vertexOf(network, topId) };
}

export function vertexOf(network: Network, id: string): Vertex {
  const vertex = network.flat().find(({ source }) => source.id === id);
  if (!vertex) throw new Error(`Expected ${id} in the network`);
  return vertex;
}
