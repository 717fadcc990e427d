import type { ReactNode } from 'react';
import { setParameters, useParameter } from './addresses.js';
import { graphql, type ResultOf } from './api/graphql.js';
import { useLiveQuery } from './api/hooks.js';
import { Ask } from './parts/forms.js';
import { Loaded, Muted, Title } from './parts/states.js';
import { inWords } from './parts/words.js';
import { useSession } from './session/session.js';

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

type Receipt = NonNullable<ResultOf<typeof RECEIPT>['trustReceipt']>;

const STATUS_TONES = { PASS: 'GREEN', PARTIAL: 'YELLOW', FAIL: 'RED' };

function toneOf(score: number): string {
  return score >= 8 ? 'GREEN' : score >= 6 ? 'YELLOW' : 'RED';
}

function Scores({ receipt, isSound }: { receipt: Receipt; isSound: boolean }): ReactNode {
  const { overall, status, principles, violations, ciq } = receipt;
  const vetoes = principles.filter(({ critical, score }) => critical && score === 0);
  const measures = Object.entries(ciq).flatMap(([name, figure]) =>
    figure === null ? [] : `${name} ${figure.toFixed(2)}`,
  );
  return (
    <>
      {isSound ? (
        <p className={`verdict large ${STATUS_TONES[status]}`}>
          <b>{status}</b> <span>{overall} of 100</span>
        </p>
      ) : (
        <p>It claims the scores below. Do not rely on them.</p>
      )}
      {vetoes.length > 0 && (
        <p className="warning">
          Vetoed: it scored 0 on{' '}
          {vetoes.map(({ principle }) => inWords(principle).toLowerCase()).join(' and on ')}. A 0 on a
          critical principle makes the whole score 0, however good the others are.
        </p>
      )}
      <ul className="lines">
        {principles.map(({ principle, score, critical }) => (
          <li key={principle} className={`line ${isSound ? toneOf(score) : ''}`}>
            <span>
              {inWords(principle)} {critical && <span className="tag">critical</span>}{' '}
              {violations.includes(principle) && <span className="tag state">violated</span>}
            </span>
            <span className="standing">
              <span className="meter" aria-hidden>
                <i style={{ width: `${10 * score}%` }} />
              </span>
              <b>{score}/10</b>
            </span>
          </li>
        ))}
      </ul>
      <Muted>
        It passes from 70, and fails below 40. A principle below 5 is violated.{' '}
        {measures.length > 0 && `Other measures, from 0 to 1: ${measures.join(', ')}.`}
      </Muted>
    </>
  );
}

/** Nothing is shown as a pass until the check has come back. */
function Checked({ hash, receipt }: { hash: string; receipt: Receipt }): ReactNode {
  const { document, agentId, sessionId, timestamp } = receipt;
  // A sound receipt that was stored under another's hash would otherwise pass for that one.
  const isTheOneAskedFor = (document as { receiptHash?: unknown } | null)?.receiptHash === hash;
  return (
    <Loaded result={useLiveQuery(VERIFY, { document })}>
      {({ verifyReceipts: { valid, problems } }) => (
        <section className="card stack" aria-label="Receipt">
          {valid && isTheOneAskedFor ? (
            <p className="GREEN toned">
              ✓ It verifies: it has the hash that you gave, and its signature and arithmetic are right.
            </p>
          ) : (
            <p role="alert" className="problem">
              ✗ It does not verify.{' '}
              {!isTheOneAskedFor && 'What is stored under this hash is another receipt.'} {problems.join(' ')}
            </p>
          )}
          <Scores receipt={receipt} isSound={valid && isTheOneAskedFor} />
          <Muted>
            For {agentId ?? 'an agent'}, in the session {sessionId}, on {new Date(timestamp).toLocaleString()}
          </Muted>
        </section>
      )}
    </Loaded>
  );
}

export function Receipt(): ReactNode {
  const [hash, { changed }] = [useParameter('hash').trim().toLowerCase(), useSession()];
  const result = useLiveQuery(RECEIPT, { hash }, { pause: hash === '' });
  function show(typed: string): void {
    changed();
    // It may have been pasted with its link.
    setParameters({ hash: /[0-9a-f]{64}/i.exec(typed)?.[0] ?? typed });
  }
  return (
    <>
      <Title>Receipt</Title>
      <p className="lede">A receipt holds the signed scores of something that an AI wrote.</p>
      <div className="toolbar">
        <Ask label="The receipt’s hash" button="Show" value={hash} onValue={show} />
      </div>
      {hash && (
        <Loaded result={result}>
          {({ trustReceipt }) =>
            trustReceipt ? (
              <Checked hash={hash} receipt={trustReceipt} />
            ) : (
              <Muted>No receipt has that hash.</Muted>
            )
          }
        </Loaded>
      )}
    </>
  );
}
