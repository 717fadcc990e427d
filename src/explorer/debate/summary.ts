import { graphql } from '../api/graphql.js';
import { VERDICT } from '../parts/verdict.js';

export const NAMED = graphql(`
  fragment Named on Statement {
    id
    text
    title
  }
`);

/** What a debate opens with, as it is or in a what-if. */
export const SUMMARY = graphql(
  `
    fragment Summary on BeliefVerdict {
      ...Verdict
      votes
      shares(first: 40) {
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
