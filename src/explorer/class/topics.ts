import { graphql, type ResultOf } from '../api/graphql.js';
import { type Answer, useWholeList } from '../api/hooks.js';
import { PAGE } from '../parts/paging.js';
import { byName } from '../parts/words.js';

const TOPICS = graphql(
  `
    query ClassTopics($after: String) {
      assessedConcepts(first: 200, after: $after) {
        pageInfo {
          ...Page
        }
        nodes {
          id
          name
          prerequisites(first: 50) {
            nodes {
              id
            }
          }
        }
      }
    }
  `,
  [PAGE],
);

export type Topic = NonNullable<ResultOf<typeof TOPICS>['assessedConcepts']>['nodes'][number];

/** The service takes no more ids in one list. */
export const MOST_IDS = 1_000;

/** The topics on which anyone has a result. */
export function useClassTopics(pause = false): Answer<Topic[]> {
  return useWholeList(TOPICS, {}, ({ assessedConcepts }) => assessedConcepts, { pause });
}

/** By name, but each after its prerequisites. */
export function inTeachingOrder(topics: readonly Topic[]): Topic[] {
  const unplaced = new Map(topics.toSorted(byName).map((topic) => [topic.id, topic]));
  const ordered: Topic[] = [];
  function place(id: string): void {
    const topic = unplaced.get(id);
    if (!topic) return;
    unplaced.delete(id);
    for (const prerequisite of topic.prerequisites.nodes) place(prerequisite.id);
    ordered.push(topic);
  }
  for (const id of [...unplaced.keys()]) place(id);
  return ordered;
}
