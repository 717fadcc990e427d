import { navigate, useSearch } from 'wouter/use-browser-location';

/** Ids are any text, so they go in the query and not the path. */
export function addressOf(path: string, parameters: Record<string, string | undefined>): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return `${path}?${new URLSearchParams(given).toString()}`;
}

export function debateAddress(beliefId: string, statementId?: string): string {
  return addressOf('/debate', {
    id: beliefId,
    statement: statementId === beliefId ? undefined : statementId,
  });
}

/** A piece of the view's state that lives in its address. */
export function useParameter(name: string): [string, (value: string) => void] {
  // The raw search: wouter's usual hook decodes it, and an id with a % in it would be decoded twice.
  const parameters = new URLSearchParams(useSearch());
  const set = (value: string): void =>
    navigate(addressOf(location.pathname, { ...Object.fromEntries(parameters), [name]: value }));
  return [parameters.get(name) ?? '', set];
}
