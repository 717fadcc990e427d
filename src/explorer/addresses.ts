import { useSearchParams } from 'wouter';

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
  const [parameters, setParameters] = useSearchParams();
  const set = (value: string): void =>
    setParameters((before) => {
      const after = new URLSearchParams(before);
      if (value) after.set(name, value);
      else after.delete(name);
      return after;
    });
  return [parameters.get(name) ?? '', set];
}
