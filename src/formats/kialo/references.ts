import type { Claim } from './claims.js';

// The word is See, Siehe, Voir, Ver or Véase, among others.
const SEE_CLAIM = /^(?:->|→) ?[\p{L}\p{M}]+ +(\d(?:[\d.]*\d)?)\.?$/u;
const SEE_DISCUSSION = /^(?:->|→) ?[\p{L}\p{M} ]{1,40}#\d+ ?:\s*/u;

export function markupOf({ lines }: Claim): string {
  return lines.join('\n').trim();
}

/** The text of a claim that was linked in from another discussion. */
export function textFromElsewhere(markup: string): string | undefined {
  return SEE_DISCUSSION.test(markup) ? markup.replace(SEE_DISCUSSION, '') : undefined;
}

/** For each "-> See 1.2.", the claim at the end of its chain of such links, or nothing if it has no end. */
export function resolveReferences(claims: readonly Claim[]): Map<Claim, Claim | undefined> {
  const byNumber = new Map(claims.toReversed().map((claim) => [claim.number, claim]));
  const steps = new Map<Claim, Claim | undefined>();
  for (const claim of claims) {
    const number = SEE_CLAIM.exec(markupOf(claim))?.[1];
    if (number !== undefined) steps.set(claim, byNumber.get(number));
  }

  const originals = new Map<Claim, Claim | undefined>();
  for (const start of steps.keys()) {
    const chain: Claim[] = [];
    let end: Claim | undefined = start;
    while (end && steps.has(end) && !originals.has(end)) {
      // Until the chain ends it leads nowhere, which is also the answer if it comes round to here again.
      originals.set(end, undefined);
      chain.push(end);
      end = steps.get(end);
    }
    const original = end && originals.has(end) ? originals.get(end) : end;
    for (const claim of chain) originals.set(claim, original);
  }
  return originals;
}
