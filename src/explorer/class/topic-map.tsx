import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import { pupilAddress, setParameters, useParameter } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { Ask } from '../parts/forms.js';
import { Card, Loaded, Muted } from '../parts/states.js';
import { topicName } from '../parts/words.js';
import { useMay } from '../session/session.js';
import { ConceptGraph } from './concept-graph.js';
import { Legend, type Mark } from './marks.js';
import { TopicMenu } from './topic-dialogs.js';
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

const OWN = graphql(
  `
    query OwnTopics($personId: ID!, $conceptIds: [ID!]) {
      person(id: $personId) {
        trusts(conceptIds: $conceptIds, first: 60) {
          nodes {
            concept {
              ...Linked
            }
          }
        }
      }
    }
  `,
  [LINKED],
);

const FOUND = graphql(
  `
    query FoundTopics($search: String) {
      concepts(search: $search, first: 60) {
        totalCount
        nodes {
          ...Linked
        }
      }
    }
  `,
  [LINKED],
);

const GOAL = graphql(
  `
    query Goal($goalId: ID!, $personId: ID!, $hasPerson: Boolean!) {
      concept(id: $goalId) {
        ...Linked
        description
        prerequisites(first: 200) {
          nodes {
            ...Linked
          }
        }
      }
      person(id: $personId) @include(if: $hasPerson) {
        learningPath(conceptId: $goalId) {
          circular
          concepts {
            id
            name
          }
        }
      }
    }
  `,
  [LINKED],
);

type Linked = ResultOf<typeof LINKED>;

interface Props {
  personId?: string;
  marks?: ReadonlyMap<string, Mark>;
  /** The person's own topics, the most important first. */
  ownIds?: readonly string[];
}

/** The concepts, the neighbours of some as far as there is room, and the links among them all. */
function around(
  centres: readonly Linked[],
  withNeighbours: readonly Linked[],
  most: number,
): { concepts: { id: string; name: string }[]; links: ConceptLink[] } {
  const neighbours = withNeighbours.flatMap(({ links }) => links.flatMap(({ from, to }) => [from, to]));
  const named = new Map([...centres, ...neighbours].map(({ id, name }) => [id, name]));
  const concepts = [...named]
    .slice(0, Math.min(MOST_SHOWN, Math.max(centres.length, most)))
    .map(([id, name]) => ({ id, name }));
  const ids = new Set(concepts.map(({ id }) => id));
  const links = centres
    .flatMap((centre) => centre.links)
    .map(({ from, to, type }) => ({ fromId: from.id, toId: to.id, type }))
    .filter(({ fromId, toId }) => ids.has(fromId) && ids.has(toId));
  return {
    concepts,
    links: withoutImplied([...new Map(links.map((link) => [JSON.stringify(link), link])).values()]),
  };
}

/** Neighbours are added only while the picture is small. */
const MOST_WITH_NEIGHBOURS = 25;

function Picture({
  centres,
  goal,
  personId,
  marks,
}: Props & { centres: readonly Linked[]; goal?: Linked }): ReactNode {
  // A refresh that changes nothing must not lay the graph out again.
  const content = JSON.stringify(
    goal ? around([goal, ...centres], [goal], MOST_SHOWN) : around(centres, centres, MOST_WITH_NEIGHBOURS),
  );
  const { concepts, links } = useMemo(() => JSON.parse(content) as ReturnType<typeof around>, [content]);
  if (concepts.length === 0) return <Muted>There is no such topic.</Muted>;
  return (
    <>
      {marks && <Legend />}
      <ConceptGraph {...{ concepts, links, marks, personId }} goalId={goal?.id} />
      <Muted>
        A solid arrow leads from a prerequisite, and a dashed one from a part or a topic that helps. Choose a
        topic to see the way to it, and scroll for the rest of a large graph.
      </Muted>
    </>
  );
}

function Goal({ goalId, personId, marks }: Props & { goalId: string }): ReactNode {
  const result = useLiveQuery(GOAL, {
    goalId,
    personId: personId ?? goalId,
    hasPerson: personId !== undefined,
  });
  const may = useMay();
  return (
    <Loaded result={result.data?.concept === null ? { data: result.data } : result}>
      {({ concept: goal, person }) => {
        if (!goal) return <Muted>There is no such topic.</Muted>;
        const steps = person?.learningPath;
        return (
          <>
            <section className="stack" aria-label="Learning path">
              <div className="title">
                <h3>{steps ? `The way to ${topicName(goal)}` : topicName(goal)}</h3>
                {may.teach && <TopicMenu topic={goal} />}
              </div>
              {goal.description && <p>{goal.description}</p>}
              {steps?.length === 0 && <Muted>Nothing stands in the way.</Muted>}
              {steps && (
                <ol className="steps">
                  {steps.map(({ concepts, circular }) => (
                    <li key={concepts[0]?.id}>
                      {concepts.map(topicName).join(', ')}{' '}
                      {circular && <span className="tag">learn together</span>}
                    </li>
                  ))}
                </ol>
              )}
            </section>
            <Picture centres={goal.prerequisites.nodes} {...{ goal, personId, marks }} />
          </>
        );
      }}
    </Loaded>
  );
}

function Found({ search, ...props }: Props & { search: string }): ReactNode {
  return (
    <Loaded result={useLiveQuery(FOUND, { search })}>
      {({ concepts: { totalCount, nodes } }) => (
        <>
          {totalCount === 0 && !search ? (
            <Muted>There are no topics yet.</Muted>
          ) : (
            <Picture centres={nodes} {...props} />
          )}
          {totalCount > nodes.length && (
            <Muted>
              These are the first {nodes.length} of {totalCount}, by name. Search for others.
            </Muted>
          )}
        </>
      )}
    </Loaded>
  );
}

function Own({ personId, ownIds, marks }: Required<Props>): ReactNode {
  const result = useLiveQuery(
    OWN,
    { personId, conceptIds: ownIds.slice(0, MOST_SHOWN) },
    { keepsLast: true },
  );
  return (
    <Loaded result={result}>
      {({ person }) => (
        <>
          <Picture
            centres={person?.trusts?.nodes.map(({ concept }) => concept) ?? []}
            {...{ personId, marks }}
          />
          {ownIds.length > MOST_SHOWN && (
            <Muted>
              These are {MOST_SHOWN} of {ownIds.length} topics. Search for others.
            </Muted>
          )}
        </>
      )}
    </Loaded>
  );
}

/** The graph around a chosen topic, or around what was searched for, or else around the person's own topics. */
export function TopicMap(props: Props): ReactNode {
  const [goalId, search] = [useParameter('concept'), useParameter('search')];
  const { personId, ownIds = [], marks } = props;
  function content(): ReactNode {
    if (goalId) return <Goal goalId={goalId} {...props} />;
    if (search || !personId || !marks || ownIds.length === 0) return <Found search={search} {...props} />;
    return <Own {...{ personId, ownIds, marks }} />;
  }
  const actions = (
    <>
      {(goalId || search) && <Link href={pupilAddress(personId)}>Back to the start</Link>}
      <Ask
        label="Find a topic"
        value={search}
        onValue={(words) => setParameters({ search: words, concept: null })}
      />
    </>
  );
  return (
    <Card title="How the topics connect" actions={actions} className="stack">
      {content()}
    </Card>
  );
}
