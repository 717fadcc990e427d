import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { addressOf } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { inWords } from '../parts/words.js';

export const AGENCY = graphql(`
  fragment Agency on Argument {
    byAgent
    receipt {
      hash
      status
      overall
      violations
    }
  }
`);

/** Marks what an AI wrote. A receipt shows that too, even if a person posted the text. */
export function AgentMark({ byAgent, receipt }: ResultOf<typeof AGENCY>): ReactNode {
  if (!byAgent && !receipt) return null;
  return (
    <>
      <span className="tag state agent">
        <Bot aria-hidden /> Written by an AI
      </span>
      {receipt ? (
        <Link href={addressOf('/receipt', { hash: receipt.hash })}>
          Receipt: {receipt.status}, {receipt.overall} of 100
        </Link>
      ) : (
        <span>no receipt</span>
      )}
      {receipt && receipt.violations.length > 0 && (
        <span className="RED toned">
          violates {receipt.violations.map((name) => inWords(name).toLowerCase()).join(', ')}
        </span>
      )}
    </>
  );
}
