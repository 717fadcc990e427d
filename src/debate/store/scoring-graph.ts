import { byId } from '../../common/collections.js';
import type { GraphView } from '../../db/views.js';
import type { IntrinsicFigures } from '../scoring/intrinsic-figures.js';
import { type Candidate, type ScoringGraph, settledSource } from '../scoring/network.js';
import { type StatementWithLinks, neighbourhoods } from './neighbourhoods.js';
import type { StoredStatement } from './nodes.js';

/** The graph in which these statements are scored anew, and their other reasons keep their stored figures. */
export async function scoringGraphOf(
  view: GraphView,
  statements: readonly StatementWithLinks[],
  ownOf = (node: StoredStatement): IntrinsicFigures => node,
): Promise<ScoringGraph<Candidate & { intrinsic: IntrinsicFigures }>> {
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
    statements: statements.map(({ id, node }) => ({ id, held: node.held, intrinsic: ownOf(node) })),
    links: [
      ...statements.flatMap(({ targets }) => targets),
      ...inward.filter(({ fromId }) => counted.has(fromId)),
    ],
    settled: [...counted.values()],
  };
}
