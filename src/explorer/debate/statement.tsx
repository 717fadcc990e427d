import { type ReactNode, useContext, useEffect, useRef } from 'react';
import { useQuery } from 'urql';
import { Link } from 'wouter';
import { addressOf, debateAddress } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useHasRole } from '../api/hooks.js';
import { Figures } from '../parts/figures.js';
import { Empty } from '../parts/states.js';
import { Verdict, VERDICT } from '../parts/verdict.js';
import { shortened, whole } from '../parts/words.js';
import { ArgumentScores } from '../scoring/argument-scores.js';
import { BeliefScores } from '../scoring/belief-scores.js';
import { HowScored } from '../scoring/disclosure.js';
import { AddArgument } from './add-argument.js';
import { ARGUMENT_DETAILS, ArgumentDetails } from './argument.js';
import { DebateContext } from './context.js';
import { Hold, Votes } from './controls.js';
import { focusMap } from './focus.js';
import { LinkLegend, LinkTags } from './link-marks.js';
import { ReasonLink } from './reason-link.js';
import { SwitchOff } from './what-if.js';

const SIDE = graphql(`
  fragment Side on ReasonConnection {
    totalCount
    edges {
      premise
      unconfirmed
      node {
        id
        text
        title
        standing
        held
      }
    }
  }
`);

export const STATEMENT = graphql(
  `
    query Statement($id: ID!, $topId: ID!) {
      statement(id: $id) {
        __typename
        id
        text
        title
        held
        holdReason
        standing
        author {
          id
          name
        }
        path(from: $topId) {
          id
          text
          title
        }
        concepts {
          id
          name
        }
        bearsOn {
          edges {
            premise
            unconfirmed
            node {
              id
              text
              title
            }
          }
        }
        pros: reasons(stance: SUPPORTS, first: 10, orderBy: STANDING) {
          ...Side
        }
        cons: reasons(stance: OPPOSES, first: 10, orderBy: STANDING) {
          ...Side
        }
        ... on Belief {
          verdict {
            ...Verdict
          }
        }
        ... on Argument {
          ...ArgumentDetails
          backers
          viewerCanEdit
          votes {
            up
            down
            mine
          }
        }
      }
    }
  `,
  [SIDE, ARGUMENT_DETAILS, VERDICT],
);

const MINDS = graphql(`
  query Minds($id: ID!) {
    statement(id: $id) {
      threeMind {
        factual
        felt
        wise
      }
    }
  }
`);

type Statement = NonNullable<ResultOf<typeof STATEMENT>['statement']>;

/** Asked apart, since the model may be slow or absent. */
function Minds({ id }: { id: string }): ReactNode {
  const [{ data, error }] = useQuery({ query: MINDS, variables: { id } });
  const minds = data?.statement?.threeMind;
  return minds ? (
    <Figures of={minds} digits={1} />
  ) : (
    <Empty>{error ? 'Not available: the service has no model.' : 'Reading…'}</Empty>
  );
}

function Side({
  name,
  stance,
  side,
}: {
  name: string;
  stance: string;
  side: ResultOf<typeof SIDE>;
}): ReactNode {
  return (
    <section className={stance} aria-label={name}>
      <h3 className="toned">
        {name} ({side.totalCount})
      </h3>
      {side.totalCount === 0 && <Empty>None yet.</Empty>}
      <ul className="plain">
        {side.edges.map(({ node, ...flags }) => (
          <li key={node.id} className={`reason ${stance}`}>
            <ReasonLink to={node} /> <span className="muted figure">standing {whole(node.standing)}</span>{' '}
            <LinkTags {...flags} /> {node.held && <span className="tag">held</span>}
          </li>
        ))}
      </ul>
      {side.totalCount > side.edges.length && <Empty>The map has the others.</Empty>}
    </section>
  );
}

function backingOf(backers: number): string {
  if (backers === 0) return 'nobody backs it yet';
  return backers === 1 ? '1 person backs it' : `${backers} people back it`;
}

export function StatementPanel({ statement }: { statement: Statement }): ReactNode {
  const way = statement.path;
  const { beliefId } = useContext(DebateContext);
  const { id, title, text, author, concepts, bearsOn } = statement;
  // On a phone the panel is out of sight, and a screen reader would not know of it either.
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (id !== beliefId) heading.current?.focus();
  }, [id, beliefId]);
  // The verdict and the scores of the debate's own belief are at the top of the page.
  const isNestedBelief = statement.__typename === 'Belief' && id !== beliefId;
  const markedLinks = bearsOn.edges.filter(({ premise, unconfirmed }) => premise || unconfirmed);
  const mayArgue = useHasRole('contributor', 'moderator');
  return (
    <>
      {way.length > 1 && (
        <nav className="crumbs" aria-label="Breadcrumbs">
          {way.slice(0, -1).map((step) => (
            <Link key={step.id} href={debateAddress(beliefId, step.id)}>
              {shortened(step, 40)}
            </Link>
          ))}
        </nav>
      )}
      <h2 ref={heading} tabIndex={-1} className="text">
        {id === beliefId ? 'For and against' : (title ?? text)}
      </h2>
      {id !== beliefId && title !== null && title !== text && <p className="text">{text}</p>}
      {isNestedBelief && <Verdict {...statement.verdict} />}
      {statement.__typename === 'Argument' && (
        <p>
          <b>Standing {whole(statement.standing)}</b> of 100, and {backingOf(statement.backers)}.
        </p>
      )}
      <p className="row muted">
        {author && <span>by {author.name ?? author.id}</span>}
        {concepts.map((concept) => (
          <Link key={concept.id} href={addressOf('/trust', { concept: concept.id })}>
            {concept.name}
          </Link>
        ))}
      </p>
      {markedLinks.map(({ node, ...flags }) => (
        <p key={node.id}>
          <LinkTags {...flags} /> {flags.unconfirmed ? 'to' : 'of'} <ReasonLink to={node} />
        </p>
      ))}
      <div className="row">
        {statement.__typename === 'Argument' && <Votes id={id} {...statement.votes} />}
        {id !== beliefId && <SwitchOff id={id} caption={shortened(statement, 50)} />}
        {id !== beliefId && <button onClick={focusMap}>Show on the map</button>}
      </div>
      <div className="columns sides">
        <Side name="Pros" stance="SUPPORTS" side={statement.pros} />
        <Side name="Cons" stance="OPPOSES" side={statement.cons} />
      </div>
      <LinkLegend links={[...markedLinks, ...statement.pros.edges, ...statement.cons.edges]} />
      {mayArgue && (
        <AddArgument
          toId={id}
          mayAddPremise={statement.__typename === 'Argument' && statement.viewerCanEdit}
        />
      )}
      {statement.__typename === 'Argument' && <ArgumentDetails argument={statement} />}
      {statement.__typename === 'Argument' && (
        <HowScored>
          <ArgumentScores id={id} />
        </HowScored>
      )}
      {isNestedBelief && (
        <HowScored>
          <BeliefScores id={id} />
        </HowScored>
      )}
      <h3>Three minds</h3>
      <Minds key={text} id={id} />
      <Hold {...statement} />
    </>
  );
}
