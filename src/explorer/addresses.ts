import { useMemo } from 'react';
import { navigate, useSearch } from 'wouter/use-browser-location';

export type Parameters = Record<string, string | readonly string[] | null | undefined>;

/** Ids are any text, so they go in the query and not the path. */
export function addressOf(path: string, parameters: Parameters): string {
  const pairs = Object.entries(parameters).flatMap(([name, values]) =>
    [values ?? []].flat().flatMap((value) => (value ? [[name, value]] : [])),
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs).toString()}` : path;
}

export function debateAddress(beliefId: string, statementId?: string, more?: Parameters): string {
  const statement = statementId === beliefId ? undefined : statementId;
  return addressOf('/debate', { id: beliefId, statement, ...more });
}

export function questionAddress(id: string): string {
  return addressOf('/question', { id });
}

/** With no person, it is the page of the topics alone. */
export function pupilAddress(person?: string, concept?: string): string {
  return addressOf('/trust', { person, concept, topics: person ? null : 'all' });
}

export function checklistAddress(name: string): string {
  return addressOf('/checklist', { name });
}

/** The log of the whole space, unless it is narrowed to a debate or a person. */
export function changesAddress(within?: string, by?: string): string {
  return addressOf('/changes', { within, by });
}

/** The state of a view, which lives in its address. */
export function useParameters(): URLSearchParams {
  // The raw search: wouter's usual hook decodes it, and an id with a % in it would be decoded twice.
  const search = useSearch();
  return useMemo(() => new URLSearchParams(search), [search]);
}

export function useParameter(name: string): string {
  return useParameters().get(name) ?? '';
}

/** Stays in the view, and keeps the parameters that are not given. */
export function setParameters(changes: Parameters): void {
  const current = new URLSearchParams(location.search);
  const kept = Object.fromEntries([...current.keys()].map((name) => [name, current.getAll(name)]));
  navigate(addressOf(location.pathname, { ...kept, ...changes }));
}
