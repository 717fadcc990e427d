import { byId } from '../../common/collections.js';
import type { View } from '../../neo4j/view.js';
import type { OwnFigures } from '../core/appraisal.js';
import { type Candidate, type ScoringGraph, settledSource } from '../core/network.js';
import { type Neighbourhood, neighbourhoods } from './neighbourhoods.js';
import type { StoredStatement } from './nodes.js';

/** The graph in which these statements are scored anew, and their other reasons keep their stored figures. */
export async function scoringGraphOf(
  view: View,
  statements: readonly Neighbourhood[],
  ownOf = (node: StoredStatement): OwnFigures => node,
): Promise<ScoringGraph<Candidate & { own: OwnFigures }>> {
  const ids = new Set(statements.map(({ id }) => id));
  const inward = statements.flatMap(({ reasons }) => reasons).filter(({ fromId }) => !ids.has(fromId));
  const others = await neighbourhoods(view, [...new Set(inward.map(({ fromId }) => fromId))]);
  // A held statement bears on nothing, and one that a write has just deleted is not found.
  const counted = byId(
    others
      .filter(({ node }) => !node.held)
      .map(({ id, node, targets }) => settledSource(id, node, node, targets)),
  );
  return {
    statements: statements.map(({ id, node }) => ({ id, held: node.held, own: ownOf(node) })),
    links: [
      ...statements.flatMap(({ targets }) => targets),
      ...inward.filter(({ fromId }) => counted.has(fromId)),
    ],
    settled: [...counted.values()],
  };
}
