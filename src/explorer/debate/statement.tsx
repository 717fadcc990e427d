import { type ReactNode, useEffect, useRef } from 'react';
import { createRequest, useClient } from 'urql';
import { Link } from 'wouter';
import { debateAddress } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { type Answer, useLive } from '../api/hooks.js';
import { HeldNote } from '../moderation/hold.js';
import { LongText, useLongText } from '../parts/long-text.js';
import { Loaded, Muted } from '../parts/states.js';
import { counted, shortened, SIDES } from '../parts/words.js';
import { ArgumentScores } from '../scoring/argument-scores.js';
import { BeliefScores } from '../scoring/belief-scores.js';
import { HowScored } from '../scoring/disclosure.js';
import { useSession } from '../session/session.js';
import { TAKEN_UP } from '../editing/editing.js';
import { ACTIONABLE, StatementMenu } from '../editing/statement-menu.js';
import { AGENCY, AgentMark } from './agent-mark.js';
import { Byline, BYLINE } from './byline.js';
import { Circumstances, CIRCUMSTANCES } from './circumstances.js';
import { useDebate } from './context.js';
import { Evidence, EVIDENCE } from './evidence.js';
import { LinkLegend } from './link-marks.js';
import { Places, PLACES } from './places.js';
import { MY_VOTES, Side, SIDE } from './side.js';
import { Standing } from './standing.js';
import { NAMED } from './summary.js';
import { Votes, VOTES } from './votes.js';
import { Suppose } from './what-if.js';

/** Nothing in it depends on who asks, so the service works it out once for all readers. */
const PAGE = graphql(
  `
    query StatementPage($id: ID!, $topId: ID!) {
      statement(id: $id) {
        path(from: $topId) {
          ...Named
        }
        pros: reasons(stance: SUPPORTS, first: 12, orderBy: STANDING) {
          ...Side
        }
        cons: reasons(stance: OPPOSES, first: 12, orderBy: STANDING) {
          ...Side
        }
      }
    }
  `,
  [NAMED, SIDE],
);

/** The viewer's votes on the same reasons, and the statement itself with what they may do to it. */
const PERSONAL = graphql(
  `
    query Statement($id: ID!, $topId: ID!) {
      statement(id: $id) {
        ...Actionable
        ...Byline
        ...Places
        myPros: reasons(stance: SUPPORTS, first: 12, orderBy: STANDING) {
          ...MyVotes
        }
        myCons: reasons(stance: OPPOSES, first: 12, orderBy: STANDING) {
          ...MyVotes
        }
        ... on Argument {
          ...Votes
          ...Evidence
          ...Circumstances
          backers
          ...Agency
        }
      }
    }
  `,
  [ACTIONABLE, BYLINE, PLACES, MY_VOTES, VOTES, EVIDENCE, CIRCUMSTANCES, AGENCY],
);

type Statement = NonNullable<ResultOf<typeof PAGE>['statement']> &
  NonNullable<ResultOf<typeof PERSONAL>['statement']>;

function useStatement(id: string, topId: string): Answer<{ statement: Statement | null }> {
  const client = useClient();
  async function load(): Promise<Answer<{ statement: Statement | null }>> {
    const [page, personal] = await Promise.all([
      client.query(PAGE, { id, topId }),
      client.query(PERSONAL, { id, topId }),
    ]);
    const error = page.error ?? personal.error;
    if (!page.data || !personal.data) return { error };
    const [shared, own] = [page.data.statement, personal.data.statement];
    return { error, data: { statement: shared && own && { ...shared, ...own } } };
  }
  return useLive(createRequest(PAGE, { id, topId }).key, load, { keepsLast: true });
}

/** A long way down shows its start and its last steps. */
const LAST_STEPS = 3;

function Breadcrumbs({ way }: { way: Statement['path'] }): ReactNode {
  const { addressOf } = useDebate();
  const steps = way.slice(0, -1);
  const skipped = Math.max(0, steps.length - 1 - LAST_STEPS);
  return (
    <nav className="crumbs" aria-label="Breadcrumbs">
      {steps.toSpliced(1, skipped).map((step, place) => (
        <span key={step.id}>
          {place === 1 && skipped > 0 && <span>… › </span>}
          <Link href={addressOf(step.id)}>{shortened(step, 48)}</Link>
        </span>
      ))}
    </nav>
  );
}

function Details({ statement }: { statement: Statement }): ReactNode {
  const [{ topId }, { viewer }] = [useDebate(), useSession()];
  const { id, title, text, path, bearsOn } = statement;
  const [heading, more] = useLongText(title ?? text, 400);
  const parentId = path.at(-2)?.id;
  const stance = bearsOn.edges.find(({ node }) => node.id === parentId)?.stance;
  const argument = statement.__typename === 'Argument' ? statement : undefined;
  const isTop = id === topId;
  return (
    <section className={`card statement ${stance ?? ''}`} aria-label="Statement">
      {stance && <p className="label toned">A {SIDES[stance]}</p>}
      {!isTop && (
        <>
          <div className="title">
            <h2 tabIndex={-1} className={heading.length > 280 ? 'text long' : 'text'} dir="auto">
              {heading}
            </h2>
            <StatementMenu statement={statement} parentId={parentId} />
          </div>
          {more}
          {title !== null && title !== text && <LongText text={text} length={800} />}
          <Byline statement={statement}>
            {!argument && <Link href={debateAddress(id)}>A debate of its own</Link>}
            {argument && <AgentMark {...argument} />}
          </Byline>
          {statement.author &&
            statement.author.id === viewer?.id &&
            !statement.viewerCanEdit &&
            !statement.held && <Muted>{TAKEN_UP}</Muted>}
          {path[0] && path[0].id !== topId && (
            <p className="warning">
              This is not part of the debate above.{' '}
              <Link href={debateAddress(path[0].id, id)}>Open its own</Link>
            </p>
          )}
          <HeldNote {...statement} />
        </>
      )}
      <div className="row spread">
        <span className="row">
          {argument && <Votes {...argument} />}
          <Standing of={statement} />
          {argument && (
            <span className="muted">
              {argument.backers === 0
                ? 'Nobody backs it yet'
                : `Backed by ${counted(argument.backers, 'person', 'people')}`}
            </span>
          )}
        </span>
        {path[0]?.id === topId && !isTop && (
          <span className="row">
            <span className="muted">What if it is</span>
            <Suppose
              subject={id}
              label="What if it is"
              names={{ true: 'True', false: 'False', off: 'Left out' }}
            />
          </span>
        )}
      </div>
      {argument && <Evidence argument={argument} />}
      {argument && <Circumstances argument={argument} />}
      <Places statement={statement} />
      <HowScored>{argument ? <ArgumentScores id={id} /> : <BeliefScores id={id} />}</HowScored>
    </section>
  );
}

function StatementOf({ statement }: { statement: Statement }): ReactNode {
  const { topId } = useDebate();
  const { id, pros, cons, myPros, myCons, __typename: kind } = statement;
  const target = { id, mayAddPremise: kind === 'Argument' && statement.viewerCanEdit };
  return (
    <>
      {statement.path.length > 1 && <Breadcrumbs way={statement.path} />}
      {/* The verdict and the scores of the debate's own belief are at the top of the page. */}
      {(id !== topId || kind === 'Argument') && <Details statement={statement} />}
      <div className="halves sides">
        <Side target={target} stance="SUPPORTS" first={{ ...pros, ...myPros }} />
        <Side target={target} stance="OPPOSES" first={{ ...cons, ...myCons }} />
      </div>
      <LinkLegend links={[...pros.edges, ...cons.edges]} />
    </>
  );
}

/** The statement that the address names, with its pros and cons. */
export function ChosenStatement(): ReactNode {
  const { topId, chosenId, addressOf } = useDebate();
  const result = useStatement(chosenId, topId);
  const shownId = result.data?.statement?.id;
  // It may be chosen from far down the page, and a screen reader would not know of it either.
  const [frame, lastId] = [useRef<HTMLDivElement>(null), useRef(topId)];
  useEffect(() => {
    if (shownId === undefined || shownId === lastId.current) return;
    lastId.current = shownId;
    frame.current?.querySelector<HTMLElement>('h2')?.focus({ preventScroll: true });
    frame.current?.scrollIntoView();
  }, [shownId]);
  return (
    <div ref={frame} className="chosen" aria-busy={result.isStale}>
      <Loaded result={result}>
        {({ statement }) =>
          statement ? (
            <StatementOf key={statement.id} statement={statement} />
          ) : (
            <p className="card">
              This statement has been deleted or hidden.{' '}
              <Link href={addressOf(topId)}>Back to the debate</Link>
            </p>
          )
        }
      </Loaded>
    </div>
  );
}
