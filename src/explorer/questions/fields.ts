import { graphql, type ResultOf } from '../api/graphql.js';
import { NAMED } from '../debate/summary.js';
import { VERDICT } from '../parts/verdict.js';

const BEST = graphql(
  `
    fragment Best on ReasonConnection {
      totalCount
      nodes {
        ...Named
      }
    }
  `,
  [NAMED],
);

export const QUESTION = graphql(
  `
    query Question($id: ID!) {
      debateQuestion(id: $id) {
        id
        text
        state
        createdAt
        viewerCanDecide
        author {
          id
          name
        }
        leader {
          id
        }
        options {
          ...Named
          held
          createdAt
          verdict {
            ...Verdict
            votes
          }
          pros: reasons(stance: SUPPORTS, first: 3, orderBy: STANDING) {
            ...Best
          }
          cons: reasons(stance: OPPOSES, first: 3, orderBy: STANDING) {
            ...Best
          }
        }
        decisions(first: 200) {
          id
          at
          rationale
          margin
          marginNow
          stale
          by {
            id
            name
          }
          chosen {
            ...Named
          }
        }
      }
    }
  `,
  [NAMED, VERDICT, BEST],
);

export type QuestionFields = NonNullable<ResultOf<typeof QUESTION>['debateQuestion']>;
export type Option = QuestionFields['options'][number];
export type Decision = QuestionFields['decisions'][number];
