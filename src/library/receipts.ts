import { badInput } from '../common/errors.js';
import { RAW_KEY, receiptKeyOf } from '../receipts/core/keys.js';
import { problemsOf, sessionsIn } from '../receipts/core/verification.js';

export interface ReceiptExpectations {
  /** The keys that may have signed, in hex. */
  publicKeys: readonly string[];
  /** The hash of the session's last receipt, by which a missing end is noticed. */
  head?: string;
  /** Whether each session must be there from its start, with no gap. By default it must. */
  wholeChain?: boolean;
}

/** Checks receipts in their wire format. There is a sentence in `problems` for each that is wrong. */
export function verifyReceipts(
  receipts: readonly unknown[],
  { publicKeys, head, wholeChain = true }: ReceiptExpectations,
): { valid: boolean; problems: string[] } {
  if (!publicKeys.every((key) => RAW_KEY.test(key)))
    throw badInput('publicKeys', 'must each be 64 hex digits');
  if (head && sessionsIn(receipts).length > 1)
    throw badInput('head', 'is of one session, but these receipts are of several');
  const keys = publicKeys.map((key) => receiptKeyOf(key.toLowerCase()));
  const problems = problemsOf(receipts, {
    keys,
    wholeChain,
    headOf: () => (head ? { hash: head } : undefined),
  });
  return { valid: problems.length === 0, problems };
}
