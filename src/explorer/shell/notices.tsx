import type { ReactNode } from 'react';
import { isAway } from '../api/presence.js';
import { useSignal } from '../parts/signal.js';
import { signInProblem } from '../session/tokens.js';

/** What concerns the whole page. */
export function Notices(): ReactNode {
  const [isServiceAway, problem] = [useSignal(isAway), useSignal(signInProblem)];
  return (
    <>
      {isServiceAway && (
        <p role="alert" className="notice away">
          The service cannot be reached, so this page may be out of date. It will catch up by itself.
        </p>
      )}
      {problem && (
        <p role="alert" className="notice">
          {problem}{' '}
          <button className="link" onClick={() => signInProblem.set(undefined)}>
            Dismiss
          </button>
        </p>
      )}
    </>
  );
}
