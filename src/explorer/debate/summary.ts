import { graphql } from '../api/graphql.js';
import { VERDICT } from '../parts/verdict.js';

export const NAMED = graphql(`
  fragment Named on Statement {
    id
    text
    title
  }
`);

/** What a debate opens with, as it is or in a what-if. The share beyond those shown tells whether there are more. */
export const SUMMARY = graphql(
  `
    fragment Summary on BeliefVerdict {
      ...Verdict
      summary
      votes
      shares(first: 7) {
        points
        stance
        statement {
          ...Named
        }
      }
    }
  `,
  [VERDICT, NAMED],
);
