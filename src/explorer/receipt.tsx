import type { ReactNode } from 'react';
import { useParameter } from './addresses.js';
import { graphql } from './api/graphql.js';
import { useLiveQuery } from './api/hooks.js';
import { Figures } from './parts/figures.js';
import { Ask } from './parts/forms.js';
import { Empty, Loaded, Title } from './parts/states.js';
import { inWords } from './parts/words.js';

const RECEIPT = graphql(`
  query Receipt($hash: ID!) {
    trustReceipt(hash: $hash) {
      sessionId
      agentId
      timestamp
      overall
      status
      violations
      document
      principles {
        principle
        score
        critical
      }
      ciq {
        clarity
        integrity
        quality
      }
    }
  }
`);
const VERIFY = graphql(`
  query Verify($document: JSON!) {
    verifyReceipts(receipts: [$document], wholeChain: false) {
      valid
      problems
    }
  }
`);

const STATUS_TONES = { PASS: 'GREEN', PARTIAL: 'YELLOW', FAIL: 'RED' };

function toneOf(score: number): string {
  return score >= 8 ? 'GREEN' : score >= 6 ? 'YELLOW' : 'RED';
}

function Verified({ document }: { document: unknown }): ReactNode {
  const result = useLiveQuery(VERIFY, { document });
  return (
    <Loaded result={result}>
      {({ verifyReceipts: { valid, problems } }) =>
        valid ? (
          <p className="GREEN toned">✓ It verifies: its hash, signature and arithmetic are right.</p>
        ) : (
          <p className="problem">✗ It does not verify. {problems.join(' ')}</p>
        )
      }
    </Loaded>
  );
}

function Card({ hash }: { hash: string }): ReactNode {
  const result = useLiveQuery(RECEIPT, { hash });
  return (
    <Loaded result={result}>
      {({ trustReceipt: receipt }) =>
        receipt ? (
          <section className="card" aria-label="Receipt">
            <p className={`score ${STATUS_TONES[receipt.status]}`}>
              <b>
                {receipt.overall}/100 {receipt.status}
              </b>
            </p>
            <Empty>
              {receipt.agentId ?? 'An agent'} in {receipt.sessionId},{' '}
              {new Date(receipt.timestamp).toLocaleString()}
            </Empty>
            <Verified document={receipt.document} />
            <table>
              <tbody>
                {receipt.principles.map(({ principle, score, critical }) => (
                  <tr key={principle} className={toneOf(score)}>
                    <th scope="row">
                      {inWords(principle)} {critical && <span className="tag">critical</span>}
                    </th>
                    <td className="bar" aria-hidden>
                      <progress max={10} value={score} />
                    </td>
                    <td>
                      <b className="toned">{score}/10</b>{' '}
                      {receipt.violations.includes(principle) && <span className="tag">violated</span>}
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
            <h2>CIQ</h2>
            {Object.values(receipt.ciq).every((figure) => figure === null) ? (
              <Empty>None was given.</Empty>
            ) : (
              <Figures of={receipt.ciq} digits={2} />
            )}
          </section>
        ) : (
          <Empty>No receipt has that hash.</Empty>
        )
      }
    </Loaded>
  );
}

export function Receipt(): ReactNode {
  const [hash, setHash] = useParameter('hash');
  return (
    <>
      <Title>Receipt</Title>
      <div className="card">
        <Ask label="Hash" button="Show" value={hash} onValue={setHash} />
      </div>
      {hash ? (
        <Card key={hash} hash={hash} />
      ) : (
        <Empty>Give a receipt’s hash, or follow the link from an agent’s argument.</Empty>
      )}
    </>
  );
}
