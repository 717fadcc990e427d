import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import { questionAddress, useParameter } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery, usePolling } from '../api/hooks.js';
import { Live } from '../api/live.js';
import { HeldNote } from '../moderation/hold.js';
import { useLongText } from '../parts/long-text.js';
import { Loaded, Title, useDocumentTitle } from '../parts/states.js';
import { counted, shortened } from '../parts/words.js';
import { ReaderHint } from '../session/sign-in.js';
import { ACTIONABLE, StatementMenu } from '../editing/statement-menu.js';
import { Byline, BYLINE } from './byline.js';
import { DebateContext, OUTCOME } from './context.js';
import { Outlook } from './outlook.js';
import { MAP, Overview } from './overview.js';
import { useScenario } from './scenario.js';
import { ChosenStatement } from './statement.js';
import { SUMMARY } from './summary.js';
import { VerdictCard } from './verdict-card.js';
import { WhatIfBar } from './what-if.js';

// Any statement can be the top: one that a hold has cut off has no belief above it.
const TOP = graphql(
  `
    query Top($id: ID!) {
      statement(id: $id) {
        ...Actionable
        ...Byline
        ... on Belief {
          size
          verdict {
            ...Summary
          }
          questions {
            id
            text
          }
        }
      }
    }
  `,
  [ACTIONABLE, BYLINE, SUMMARY],
);

const WHAT_IF = graphql(
  `
    query WhatIf($id: ID!, $scenario: ScenarioInput!) {
      belief(id: $id) {
        whatIf(scenario: $scenario) {
          ...Outcome
        }
      }
    }
  `,
  [OUTCOME],
);

type Top = NonNullable<ResultOf<typeof TOP>['statement']>;

/** What reads the whole debate is refreshed less often the larger that is: every 7 s at 3,500 statements. */
const GAP_MS_PER_STATEMENT = 2;
const POLL_MS = 5_000;

function Heading({ top }: { top: Top }): ReactNode {
  const [text, more] = useLongText(top.text, 220);
  useDocumentTitle(top.title ?? top.text);
  return (
    <div className="heading">
      {top.__typename === 'Belief' &&
        top.questions.map((question) => (
          <p key={question.id} className="muted">
            An option of <Link href={questionAddress(question.id)}>{shortened(question, 140)}</Link>
          </p>
        ))}
      <div className="title">
        <h1 dir="auto" className={text.length > 280 ? 'text long' : 'text'}>
          {text}
        </h1>
        <StatementMenu statement={top} />
      </div>
      {more}
      <Byline statement={top}>
        {top.title && top.title !== top.text && <span>{shortened(top, 80)}</span>}
        {top.__typename === 'Belief' && top.size > 0 && <span>{counted(top.size, 'reason')} in all</span>}
      </Byline>
      <HeldNote {...top} />
    </div>
  );
}

function DebateOf({ top }: { top: Top }): ReactNode {
  const [chosenId, scenario] = [useParameter('statement') || top.id, useScenario()];
  const belief = top.__typename === 'Belief' ? top : undefined;
  const [size, id] = [belief?.size ?? 0, top.id];
  const gapMs = size * GAP_MS_PER_STATEMENT;
  const whatIf = useLiveQuery(
    WHAT_IF,
    { id, scenario: scenario.input },
    { pause: scenario.isEmpty, keepsLast: true },
  );
  const map = useLiveQuery(MAP, { id }, { pause: size === 0, gapMs });
  const outcome = whatIf.data?.belief?.whatIf ?? undefined;
  const state = useMemo(
    () => ({
      topId: id,
      chosenId,
      scenario,
      outcome,
      moved: new Map(outcome?.moved.map((each) => [each.statement.id, each])),
      removedIds: new Set(outcome?.removedIds),
    }),
    [id, chosenId, scenario, outcome],
  );
  return (
    <DebateContext.Provider value={state}>
      <Heading top={top} />
      {belief && <VerdictCard id={id} actual={belief.verdict} />}
      <ReaderHint />
      <ChosenStatement />
      {belief?.verdict.level && <Outlook id={id} gapMs={gapMs} />}
      {size > 0 && <Overview result={map} />}
      {belief && (
        <WhatIfBar answer={whatIf} actual={belief.standing} statements={map.data?.belief?.map?.statements} />
      )}
    </DebateContext.Provider>
  );
}

export function Debate(): ReactNode {
  const id = useParameter('id');
  const result = useLiveQuery(TOP, { id }, { pause: id === '' });
  const top = result.data?.statement;
  const isFollowed = top?.__typename === 'Belief';
  // A debate that is held may be released, and one that is deleted restored.
  usePolling(POLL_MS, result.data !== undefined && !isFollowed);
  const missing = (
    <section className="card narrow stack">
      <Title>There is no such debate</Title>
      <p>It may have been deleted, or held by a moderator. If it comes back, it will appear here.</p>
      <Link href="/">All debates</Link>
    </section>
  );
  if (id === '') return missing;
  return (
    <>
      {isFollowed && <Live key={top.id} id={top.id} />}
      <Loaded result={result}>{() => (top ? <DebateOf key={top.id} top={top} /> : missing)}</Loaded>
    </>
  );
}
