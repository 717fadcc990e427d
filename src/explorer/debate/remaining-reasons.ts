import { graphql, type ResultOf } from '../api/graphql.js';

export const DIRECT_REASONS = graphql(`
  fragment DirectReasons on Belief {
    direct: reasons(first: 200) {
      totalCount
      edges {
        node {
          id
          held
        }
      }
    }
  }
`);

/** The service calls a belief contested once a scenario has removed all its reasons, though it then has no verdict. */
export function hasReasonsWithout(
  { direct }: ResultOf<typeof DIRECT_REASONS>,
  removedIds: readonly string[],
): boolean {
  return (
    direct.totalCount > direct.edges.length ||
    direct.edges.some(({ node }) => !node.held && !removedIds.includes(node.id))
  );
}
