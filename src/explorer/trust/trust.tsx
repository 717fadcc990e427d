import { type ReactNode, useMemo } from 'react';
import { useLocation } from 'wouter';
import { addressOf, useParameter } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { Ask } from '../parts/forms.js';
import { Empty, Loaded, Problem, Title } from '../parts/states.js';
import { ConceptGraph } from './concept-graph.js';
import { type ConceptLink, withoutImplied } from './without-implied.js';

/** More than this make no readable picture. */
const MOST_SHOWN = 60;

const LINKED = graphql(`
  fragment Linked on Concept {
    id
    name
    links(first: 40) {
      type
      from {
        id
        name
      }
      to {
        id
        name
      }
    }
  }
`);

const CONCEPTS = graphql(
  `
    query Concepts($search: String, $goalId: ID!, $hasGoal: Boolean!) {
      concepts(search: $search, first: 60) @skip(if: $hasGoal) {
        totalCount
        nodes {
          ...Linked
        }
      }
      concept(id: $goalId) @include(if: $hasGoal) {
        ...Linked
        prerequisites(first: 40) {
          nodes {
            ...Linked
          }
        }
      }
    }
  `,
  [LINKED],
);

const TRUST = graphql(`
  query Trust($personId: ID!, $conceptIds: [ID!], $goalId: ID, $hasGoal: Boolean!) {
    person(id: $personId) {
      trusts(conceptIds: $conceptIds, first: 60) {
        nodes {
          level
          decayedConfidence
          concept {
            id
          }
        }
      }
      learningPath(conceptId: $goalId) @include(if: $hasGoal) {
        circular
        concepts {
          id
          name
        }
      }
    }
  }
`);

type Linked = ResultOf<typeof LINKED>;

/** The concepts, the neighbours of some as far as there is room, and the links among them all. */
function around(
  centres: readonly Linked[],
  withNeighbours: readonly Linked[],
): {
  concepts: { id: string; name: string }[];
  links: ConceptLink[];
} {
  const all = centres.flatMap(({ links }) => links);
  const neighbours = withNeighbours.flatMap(({ links }) => links.flatMap(({ from, to }) => [from, to]));
  const named = new Map([...centres, ...neighbours].map(({ id, name }) => [id, name]));
  const concepts = [...named].slice(0, MOST_SHOWN).map(([id, name]) => ({ id, name }));
  const ids = new Set(concepts.map(({ id }) => id));
  const links = all
    .map(({ from, to, type }) => ({ fromId: from.id, toId: to.id, type }))
    .filter(({ fromId, toId }) => ids.has(fromId) && ids.has(toId));
  return {
    concepts,
    links: withoutImplied([...new Map(links.map((link) => [JSON.stringify(link), link])).values()]),
  };
}

function Shaded({
  data: { concept: goal, concepts: found },
  personId,
}: {
  data: ResultOf<typeof CONCEPTS>;
  personId: string;
}): ReactNode {
  const { concepts, links } = useMemo(
    () =>
      goal
        ? around([goal, ...goal.prerequisites.nodes], [goal])
        : around(found?.nodes ?? [], found?.nodes ?? []),
    [goal, found],
  );
  const variables = {
    personId,
    conceptIds: concepts.map(({ id }) => id),
    goalId: goal?.id,
    hasGoal: Boolean(goal),
  };
  const { data, error } = useLiveQuery(TRUST, variables, !personId);
  const person = personId ? data?.person : undefined;
  const trusts = new Map(person?.trusts?.nodes.map((trust) => [trust.concept.id, trust]));
  if (concepts.length === 0) return <Empty>There is no such concept.</Empty>;
  return (
    <>
      {personId ? <Problem error={error} /> : <Empty>Sign in to see your own trust.</Empty>}
      {person === null && <Empty>Nobody has that id.</Empty>}
      <section className="card" aria-label="Concepts">
        <div className="scroll">
          <ConceptGraph
            concepts={concepts}
            links={links}
            trusts={trusts}
            personId={personId}
            goalId={goal?.id ?? ''}
          />
        </div>
        <Empty>
          The darker, the higher the decayed confidence. A solid arrow leads from a prerequisite. Choose a
          concept for the way to it.
          {found &&
            found.totalCount > found.nodes.length &&
            ` These are the first ${found.nodes.length} of ${found.totalCount}: search for others.`}
        </Empty>
      </section>
      {goal && person?.learningPath && (
        <section className="card" aria-label="Learning path">
          <h2>The way to {goal.name}</h2>
          {person.learningPath.length === 0 && <Empty>It is verified already.</Empty>}
          <ol>
            {person.learningPath.map((step) => (
              <li key={step.concepts[0]?.id}>
                {step.concepts.map(({ name }) => name).join(', ')}{' '}
                {step.circular && <span className="tag">learn together</span>}
              </li>
            ))}
          </ol>
        </section>
      )}
    </>
  );
}

export function Trust({ viewerId = '' }: { viewerId?: string }): ReactNode {
  const [[person, setPerson], [search], [goalId]] = [
    useParameter('person'),
    useParameter('search'),
    useParameter('concept'),
  ];
  const [, navigate] = useLocation();
  const personId = person || viewerId;
  return (
    <>
      <Title>Trust</Title>
      <div className="card row">
        <Ask label="Person" button="Show" value={personId} onValue={setPerson} />
        <Ask
          label="Concepts"
          button="Search"
          value={search}
          onValue={(words) => navigate(addressOf('/trust', { person, search: words }))}
        />
      </div>
      <Loaded result={useLiveQuery(CONCEPTS, { search, goalId, hasGoal: goalId !== '' })}>
        {(data) => <Shaded data={data} personId={personId} />}
      </Loaded>
    </>
  );
}
