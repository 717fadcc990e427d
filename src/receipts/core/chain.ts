/** A receipt's place in its session, as it says itself. */
export interface ChainLink {
  /** What a problem calls it. */
  name: string;
  hash: string;
  previousHash: string | null;
  /** From 1. It is left out where it cannot be trusted. */
  number?: number;
}

export interface Head {
  hash: string;
  number?: number;
}

/** Names the receipts that end with a known hash, and by their numbers if those are known. */
function missing(
  session: string,
  lastHash: string,
  lastNumber: number | undefined,
  present: readonly number[],
): string {
  if (lastNumber === undefined) return `Of ${session}, the receipt ${lastHash} is missing`;
  const first = 1 + (present.findLast((number) => number < lastNumber) ?? 0);
  return first === lastNumber
    ? `Of ${session}, number ${first} (${lastHash}) is missing`
    : `Of ${session}, numbers ${first} to ${lastNumber} (${lastHash}) are missing`;
}

/** What keeps the receipts of one session, in the order given, from being its whole chain. */
export function chainProblems(sessionId: string, links: readonly ChainLink[], head?: Head): string[] {
  const session = `the session ${JSON.stringify(sessionId)}`;
  const hashes = new Set(links.map(({ hash }) => hash));
  const numbers = links.flatMap(({ number }) => number ?? []).sort((a, b) => a - b);
  const seen = new Set<string>();
  const followed = new Set<string | null>();
  const problemOf = ({ name, hash, previousHash, number }: ChainLink): string | undefined => {
    if (seen.has(hash)) return `${name} is there twice.`;
    if (followed.has(previousHash)) return `${name} forks ${session}: another receipt has the same place.`;
    if (head && previousHash === head.hash) return `${name} comes after the known head of ${session}.`;
    if (previousHash === null || seen.has(previousHash)) return undefined;
    if (hashes.has(previousHash))
      return `${name} is out of order: it stands before the receipt that it follows.`;
    return `${missing(session, previousHash, number && number - 1, numbers)} before ${name.replace('R', 'r')}.`;
  };
  const problems = links.flatMap((link) => {
    const problem = problemOf(link);
    seen.add(link.hash);
    followed.add(link.previousHash);
    return problem ?? [];
  });
  return head && !hashes.has(head.hash)
    ? [...problems, `${missing(session, head.hash, head.number, numbers)} at the end.`]
    : problems;
}
