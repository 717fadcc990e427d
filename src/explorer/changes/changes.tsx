import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { changesAddress, setParameters, useParameter } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { useLongText } from '../parts/long-text.js';
import { PAGE, Pager, useCursor } from '../parts/paging.js';
import { Loaded, Title } from '../parts/states.js';
import { momentOf, nameOf } from '../parts/words.js';
import { ChangedQuestion, ChangedStatement, Unlinked } from './subjects.js';
import { CHANGE, type Change, wordingOf } from './wording.js';

const CHANGES = graphql(
  `
    query Changes($within: ID, $actorId: ID, $after: String) {
      debateChanges(within: $within, actorId: $actorId, after: $after) {
        pageInfo {
          ...Page
        }
        nodes {
          ...Logged
        }
      }
    }
  `,
  [PAGE, CHANGE],
);

function Detail({ label, text }: { label: string; text: string }): ReactNode {
  const [shown, button] = useLongText(text, 200);
  return (
    <p className="muted">
      {label}: <bdi>{shown}</bdi> {button}
    </p>
  );
}

function Subject({ change, text }: { change: Change; text?: string }): ReactNode {
  const { kind, statementId, questionId } = change;
  // A duplicate's id now leads to the statement that it was merged into.
  if (kind === 'MERGED') return text && <Unlinked text={text} />;
  if (statementId) return <ChangedStatement id={statementId} text={text} />;
  return questionId && <ChangedQuestion id={questionId} text={text} />;
}

function Entry({ change, within }: { change: Change; within: string }): ReactNode {
  const [{ actor, at }, { did, text, other, details = [] }] = [change, wordingOf(change)];
  return (
    <li>
      <div className="line wraps">
        <p>
          {actor ? (
            <Link className="headline" href={changesAddress(within, actor.id)} title="Only their changes">
              <bdi>{nameOf(actor)}</bdi>
            </Link>
          ) : (
            'Someone'
          )}{' '}
          {did}
        </p>
        <time className="muted" dateTime={at}>
          {momentOf(at)}
        </time>
      </div>
      <p>
        <Subject change={change} text={text} />
      </p>
      {other?.id && (
        <p className="muted">
          {other.label} <ChangedStatement id={other.id} />
        </p>
      )}
      {details.map(([label, words]) => words && <Detail key={label} label={label} text={words} />)}
    </li>
  );
}

/** The log of changes: of the whole space, or of one debate. */
export function Changes(): ReactNode {
  const [within, actorId] = [useParameter('within'), useParameter('by')];
  const result = useLiveQuery(CHANGES, {
    within: within || null,
    actorId: actorId || null,
    after: useCursor(),
  });
  const widen = (name: string, words: string): ReactNode => (
    <button className="link" onClick={() => setParameters({ [name]: null, after: null })}>
      {words}
    </button>
  );
  return (
    <>
      <Title>Changes</Title>
      <p className="lede">The latest come first. Votes, ratings and reviews are not listed.</p>
      {within && (
        <p className="hint changes">
          Only those in “<ChangedStatement id={within} />” {widen('within', 'Show all debates')}
        </p>
      )}
      {actorId && <p className="hint">Only one person’s. {widen('by', 'Show everyone’s changes')}</p>}
      <Loaded result={result}>
        {({ debateChanges: { nodes, pageInfo } }) => (
          <>
            <ul className="card lines changes" aria-label="Changes">
              {nodes.length === 0 && <li className="muted">There are no changes to show.</li>}
              {nodes.map((change, place) => (
                <Entry key={`${change.at} ${place}`} change={change} within={within} />
              ))}
            </ul>
            <Pager {...pageInfo} />
          </>
        )}
      </Loaded>
    </>
  );
}
