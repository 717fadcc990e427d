import type { Debate, PersonRecord } from '../../beliefs/core/records.js';
import { byId } from '../../common/collections.js';

/** Everyone who wrote, voted, rated or reviewed anything in the debate, with their names where those are known. */
export function peopleIn({ statements, links }: Debate, named: readonly PersonRecord[] = []): PersonRecord[] {
  const ids = new Set(links.map(({ authorId }) => authorId));
  for (const { authorId, votes = [], ratings = [], evidence = [] } of statements) {
    const opinions = evidence.flatMap((item) => [...(item.reviews ?? []), ...(item.ratings ?? [])]);
    for (const { personId } of [...votes, ...ratings, ...opinions]) ids.add(personId);
    for (const item of evidence) ids.add(item.authorId);
    ids.add(authorId);
  }
  const names = byId(named);
  return [...ids].filter((id) => id !== undefined).map((id) => names.get(id) ?? { id });
}

export function conceptIdsIn({ statements }: Pick<Debate, 'statements'>): string[] {
  return [...new Set(statements.flatMap(({ conceptIds = [] }) => conceptIds))];
}
