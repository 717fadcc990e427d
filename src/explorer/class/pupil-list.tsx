import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useWholeList } from '../api/hooks.js';
import { PAGE } from '../parts/paging.js';
import { nameOf } from '../parts/words.js';

const LEARNERS = graphql(
  `
    query Learners($after: String) {
      learners(first: 200, after: $after) {
        pageInfo {
          ...Page
        }
        nodes {
          id
          name
        }
      }
    }
  `,
  [PAGE],
);

/** The pupils' names, to suggest, and the id that a typed name stands for. An unknown name stands for itself. */
export function useLearners(pause: boolean): { names: string[]; idOf: (typed: string) => string } {
  const people = useWholeList(LEARNERS, {}, ({ learners }) => learners, { pause }).data ?? [];
  function idOf(typed: string): string {
    const isTyped = (name: string): boolean =>
      name.localeCompare(typed, undefined, { sensitivity: 'accent' }) === 0;
    const named = people.filter((person) => isTyped(nameOf(person)));
    return people.some(({ id }) => id === typed) || named.length !== 1 ? typed : (named[0]?.id ?? typed);
  }
  const counts = new Map<string, number>();
  for (const name of people.map(nameOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
  // Two who share a name are suggested by their ids.
  return {
    names: people.map((person) => (counts.get(nameOf(person)) === 1 ? nameOf(person) : person.id)),
    idOf,
  };
}

export function PupilList({ id, names }: { id: string; names: readonly string[] }): ReactNode {
  return (
    <datalist id={id}>
      {names.map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}
