import { z } from 'zod';
import { groupBy } from '../../common/collections.js';
import { fieldName } from '../../common/validation.js';
import { type ChainLink, chainProblems, type Head } from './chain.js';
import { isSignedBy, type ReceiptKey } from './keys.js';
import { overallOf, PRINCIPLE_NAMES } from './principles.js';
import { principleScore } from './scores.js';
import { findingsOf, hashOf, type Receipt, WIRE_VERSION } from './wire.js';

const hex = (bytes: number): z.ZodString =>
  z.string().regex(new RegExp(`^[0-9a-f]{${2 * bytes}}$`), `must be ${bytes} bytes in lower-case hex`);

/** Strict, since a key beside these would be under no signature. */
const wellFormed = z.strictObject({
  version: z.literal(WIRE_VERSION),
  timestamp: z.iso.datetime(),
  sessionId: z.string(),
  agentId: z.string().nullable(),
  promptHash: hex(32),
  responseHash: hex(32),
  scores: z.looseObject({
    ...Object.fromEntries(PRINCIPLE_NAMES.map((name) => [name, principleScore])),
    overall: z.number(),
  }),
  prevReceiptHash: hex(32).nullable(),
  metadata: z.looseObject({}),
  receiptHash: hex(32),
  signature: hex(64),
});

/** Enough to keep a damaged receipt's place, so that it is not reported as missing too. */
const placeable = z.object({
  sessionId: z.string(),
  receiptHash: hex(32),
  prevReceiptHash: hex(32).nullable(),
  metadata: z.object({ sequence: z.int().positive().optional() }).catch({}),
});

interface Expectations {
  keys: readonly ReceiptKey[];
  /** Whether each session must be there from its start, with no gap. */
  wholeChain: boolean;
  /** The last receipt of a session, where that is known. */
  headOf: (sessionId: string) => Head | undefined;
}

function hashOrNothing(value: unknown): string | undefined {
  try {
    return hashOf(value);
  } catch {
    // Half a surrogate pair, or nesting without end: nothing that was ever signed.
    return undefined;
  }
}

function problemOf(given: unknown, keys: readonly ReceiptKey[]): string | undefined {
  const [issue] = wellFormed.safeParse(given).error?.issues ?? [];
  if (issue)
    return `is malformed${issue.path.length > 0 ? ` at ${fieldName(issue.path)}` : ''}: ${issue.message}`;
  const { receiptHash, signature, ...body } = given as Receipt;
  if (hashOrNothing(body) !== receiptHash) return 'has been edited: its content does not give its hash';
  const { keyId } = body.metadata;
  const candidates = keys.filter(({ id }) => keyId === undefined || id === keyId);
  if (!candidates.some((key) => isSignedBy(key, receiptHash, signature)))
    return candidates.length > 0
      ? 'is forged: its signature is not valid'
      : `is forged, or signed with a key that is not known here (${JSON.stringify(keyId)})`;
  const overall = overallOf(body.scores);
  if (overall !== body.scores.overall)
    return `has the overall ${body.scores.overall}, but its scores give ${overall}`;
  const wrong = Object.entries(findingsOf(body.scores)).find(
    ([name, value]) =>
      (name === 'status' || name in body.metadata) && hashOf(value) !== hashOf(body.metadata[name]),
  );
  return wrong && `has metadata.${wrong[0]} that does not follow from its scores`;
}

export function sessionsIn(receipts: readonly unknown[]): string[] {
  return [...new Set(receipts.flatMap((receipt) => placeable.safeParse(receipt).data?.sessionId ?? []))];
}

/** One sentence for each receipt that is edited, forged, out of order or missing. */
export function problemsOf(
  receipts: readonly unknown[],
  { keys, wholeChain, headOf }: Expectations,
): string[] {
  if (receipts.length === 0) return ['There are no receipts to verify.'];
  const problems: string[] = [];
  const links: (ChainLink & { sessionId: string })[] = [];
  receipts.forEach((receipt, index) => {
    const place = placeable.safeParse(receipt).data;
    const name = `Receipt ${index + 1} of the list${place ? ` (${place.receiptHash})` : ''}`;
    const problem = problemOf(receipt, keys);
    if (problem) problems.push(`${name} ${problem}.`);
    if (!place) return;
    const { sessionId, receiptHash: hash, prevReceiptHash: previousHash, metadata } = place;
    links.push({ name, sessionId, hash, previousHash, number: problem ? undefined : metadata.sequence });
  });
  if (!wholeChain) return problems;
  const chains = [...groupBy(links, ({ sessionId }) => sessionId)];
  return [
    ...problems,
    ...chains.flatMap(([sessionId, chain]) => chainProblems(sessionId, chain, headOf(sessionId))),
  ];
}
