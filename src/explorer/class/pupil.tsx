import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { pupilAddress, useParameter } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery, useWholeList, useWrite } from '../api/hooks.js';
import { DialogButton } from '../parts/dialog.js';
import { Ask, Choice } from '../parts/forms.js';
import { ActionMenu } from '../parts/menu.js';
import { PAGE } from '../parts/paging.js';
import { Card, Loaded, Muted, Title } from '../parts/states.js';
import { byName, nameOf, topicName } from '../parts/words.js';
import { useMay, useSession } from '../session/session.js';
import { hasSignOn } from '../session/sign-on.js';
import { attempt } from '../shell/toasts.js';
import { InviteDialog } from '../spaces/invite-dialog.js';
import { EraseDialog } from '../spaces/member-dialogs.js';
import { OpenChecklistDialog } from './checklist-dialogs.js';
import { type Mark, MARKED, MarkIcon, markOf, MARKS } from './marks.js';
import { PupilList, useLearners } from './pupil-list.js';
import { NewResultDialog, type Pair, ResultsDialog } from './results.js';
import { TopicMap } from './topic-map.js';
import { MOST_IDS, useClassTopics } from './topics.js';

const REACHED = graphql(
  `
    query Reached($id: ID!, $after: String) {
      person(id: $id) {
        trusts(first: 200, after: $after, model: PROPORTIONAL) {
          pageInfo {
            ...Page
          }
          nodes {
            ...Marked
            concept {
              id
              name
              dependents(first: 20) {
                nodes {
                  id
                }
              }
            }
          }
        }
      }
    }
  `,
  [PAGE, MARKED],
);

const PERSON = graphql(`
  query Pupil($id: ID!, $conceptIds: [ID!]!) {
    person(id: $id) {
      id
      name
      sharesExpertise
      readyToLearn(conceptIds: $conceptIds) {
        id
        name
      }
    }
  }
`);

const SHARE = graphql(`
  mutation Share($share: Boolean!) {
    shareExpertise(share: $share) {
      id
    }
  }
`);

type Reached = NonNullable<NonNullable<ResultOf<typeof REACHED>['person']>['trusts']>['nodes'][number];
type Person = NonNullable<ResultOf<typeof PERSON>['person']>;
type Topic = Pair['topic'];

const MOST_NEXT = 12;

interface TopicsProps {
  topics: readonly Topic[];
  marks: ReadonlyMap<string, Mark>;
  onOpen: (topic: Topic) => void;
}

function Topics({ topics, marks, onOpen }: TopicsProps): ReactNode {
  return (
    <ul className="chips">
      {topics.map((topic) => {
        const mark = marks.get(topic.id) ?? 'untested';
        return (
          <li key={topic.id}>
            <button aria-label={`${topicName(topic)}: ${MARKS[mark].name}`} onClick={() => onOpen(topic)}>
              <MarkIcon mark={mark} /> {topicName(topic)}
            </button>
          </li>
        );
      })}
    </ul>
  );
}

function Progress({ person, reached }: { person: Person; reached: readonly Reached[] }): ReactNode {
  const [opened, setOpened] = useState<Topic>();
  const marks = new Map(reached.map((trust) => [trust.concept.id, markOf(trust)]));
  const tested = reached.filter(({ latestResult }) => latestResult !== null);
  const topicsOf = (trusts: Reached[]): Topic[] => trusts.map(({ concept }) => concept).sort(byName);
  const shown = topicsOf(tested.filter(({ latestResult }) => latestResult === 'DEMONSTRATED'));
  // What they have tried comes before what is new to them.
  const isTried = ({ id }: Topic): number => Number(tested.some(({ concept }) => concept.id === id));
  const ready = (person.readyToLearn ?? []).toSorted((a, b) => isTried(b) - isTried(a) || byName(a, b));
  const next = ready.slice(0, Math.max(MOST_NEXT, ready.filter(isTried).length));
  const later = topicsOf(
    tested.filter(
      ({ latestResult, concept }) =>
        latestResult !== 'DEMONSTRATED' && !next.some(({ id }) => id === concept.id),
    ),
  );
  const common = { marks, onOpen: setOpened };
  return (
    <>
      <div className="halves">
        <Card title="Shown so far">
          {shown.length > 0 ? <Topics topics={shown} {...common} /> : <Muted>Nothing yet.</Muted>}
        </Card>
        <Card title="To learn next">
          {next.length > 0 ? <Topics topics={next} {...common} /> : <Muted>Nothing is waiting.</Muted>}
          {ready.length > next.length && <Muted>And {ready.length - next.length} more.</Muted>}
          {later.length > 0 && (
            <>
              <h3>After their prerequisites</h3>
              <Topics topics={later} {...common} />
            </>
          )}
        </Card>
      </div>
      <TopicMap
        personId={person.id}
        marks={marks}
        ownIds={[...shown, ...next, ...later].map(({ id }) => id)}
      />
      {opened && <ResultsDialog person={person} topic={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

function Sharing({ isShared }: { isShared: boolean }): ReactNode {
  const write = useWrite();
  return (
    <Card title="Your votes">
      <Choice
        label="Let what I have shown add weight to my votes"
        hint="It counts in debates about those topics. Others could work out from the scores roughly how much you have shown."
        checked={isShared}
        onChange={() => attempt(() => write(SHARE, { share: !isShared }))}
      />
    </Card>
  );
}

/** Showing the same pupil again reads their results again. */
function PupilChooser(): ReactNode {
  const [{ names, idOf }, { changed }, [, navigate]] = [useLearners(false), useSession(), useLocation()];
  function show(typed: string): void {
    changed();
    if (typed) navigate(pupilAddress(idOf(typed)));
  }
  return (
    <div className="toolbar">
      <Link href="/class">← The class</Link>
      <Ask label="Another pupil" button="Show" value="" list="chooser" onValue={show} />
      <PupilList id="chooser" names={names} />
    </div>
  );
}

function PupilMenu({ person }: { person: Person }): ReactNode {
  const may = useMay();
  return (
    <ActionMenu
      label="Actions for this pupil"
      className="outlined"
      actions={[
        may.teach && {
          name: 'Add a result…',
          dialog: (props) => <NewResultDialog person={person} {...props} />,
        },
        may.administer &&
          !hasSignOn() && {
            name: 'Give them a sign-in link…',
            dialog: (props) => <InviteDialog person={{ ...person, roles: [] }} {...props} />,
          },
        may.administer && {
          name: 'Erase…',
          isDangerous: true,
          dialog: (props) => <EraseDialog member={person} {...props} />,
        },
      ]}
    >
      Actions
    </ActionMenu>
  );
}

function PupilOf({ id }: { id: string }): ReactNode {
  const [may, { viewer }] = [useMay(), useSession()];
  const isSelf = id === viewer?.id;
  const reached = useWholeList(REACHED, { id }, ({ person }) => person?.trusts);
  const classTopics = useClassTopics(!may.teach || isSelf);
  const tested = reached.data?.filter(({ latestResult }) => latestResult !== null) ?? [];
  const candidates = [
    ...tested.map(({ concept }) => concept),
    ...(classTopics.data ?? []),
    ...tested.flatMap(({ concept, latestResult }) =>
      latestResult === 'DEMONSTRATED' ? concept.dependents.nodes : [],
    ),
  ];
  const conceptIds = [...new Set(candidates.map((each) => each.id))].slice(0, MOST_IDS);
  const result = useLiveQuery(PERSON, { id, conceptIds }, { pause: !reached.data, keepsLast: true });
  const person = result.data?.person;
  // Someone who has only read so far is not stored yet, and so has no results.
  const isBlank = isSelf && reached.data?.length === 0;
  const actions = isSelf ? (
    <DialogButton dialog={(props) => <OpenChecklistDialog {...props} />}>Checklists</DialogButton>
  ) : (
    person && <PupilMenu person={person} />
  );
  return (
    <>
      <Title actions={actions}>{isSelf ? 'Your learning' : nameOf(person ?? { id, name: null })}</Title>
      {may.teach && <PupilChooser />}
      <Loaded result={reached.error ? { error: reached.error } : result}>
        {() => {
          if (isBlank)
            return (
              <>
                <p className="lede">You have no results yet.</p>
                <TopicMap personId={person ? id : undefined} />
              </>
            );
          if (!person) return <Muted>Nobody here has that name.</Muted>;
          return (
            <>
              <Progress person={person} reached={reached.data ?? []} />
              {isSelf && <Sharing isShared={person.sharesExpertise === true} />}
            </>
          );
        }}
      </Loaded>
    </>
  );
}

/** A pupil's page. Whoever may see nobody's results gets the topics alone. */
export function Pupil(): ReactNode {
  const [may, { viewer }] = [useMay(), useSession()];
  const [named, isTopics] = [useParameter('person'), useParameter('topics') !== ''];
  const id = named || (isTopics ? undefined : viewer?.id);
  if (id !== undefined && (may.teach || id === viewer?.id)) return <PupilOf key={id} id={id} />;
  return (
    <>
      <Title>Topics</Title>
      {named && (
        <p className="hint" role="alert">
          Results are private: only the pupil and their teachers can see them.
        </p>
      )}
      {!viewer && <p className="hint">Sign in to see what you have shown, and what to learn next.</p>}
      <TopicMap />
    </>
  );
}
