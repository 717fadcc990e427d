import { appraise, graphOf, type OwnFigures } from '../../beliefs/core/figures.js';
import type { VoteTotals } from '../../beliefs/core/inputs.js';
import { type Network, networkOf, type Vertex } from '../../beliefs/core/network.js';
import type { Link, StatementRecord } from '../../beliefs/core/records.js';
import { downwards } from '../../beliefs/core/topology.js';
import { compareText, groupBy, required } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';

export interface Staged {
  record: StatementRecord;
  /** Given where the votes were totalled in the database, and so are not in the record. */
  totals?: VoteTotals;
}

/** A belief with all beneath it, held statements too. */
export interface Scene {
  topId: string;
  /** In the order of their ids. */
  statements: ReadonlyMap<string, Staged>;
  /** All that leave those statements. One that leads outside still divides a PageRank, and keeps an argument alive. */
  links: readonly Link[];
}

/** Cuts scenes out of a larger graph. */
export function scenesIn(
  statements: ReadonlyMap<string, Staged>,
  links: readonly Link[],
): (topId: string) => Scene {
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

export interface Appraised {
  id: string;
  held?: boolean;
  own: OwnFigures;
}

export function appraised({ record, totals }: Staged, now: Date): Appraised {
  return { id: record.id, held: record.held, own: appraise(record, now, totals).own };
}

/** The part of a scene that the belief's scores depend on: nothing held, nor what hangs only on that. */
export function countedNetwork(
  { topId, statements, links }: Scene,
  now: Date,
): { network: Network; top: Vertex } {
  const graph = graphOf(
    [...statements.values()].map((each) => appraised(each, now)),
    links,
  );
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
