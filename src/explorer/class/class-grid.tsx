import { Plus, Upload } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Button, Cell, Column, Row, Table, TableBody, TableHeader } from 'react-aria-components';
import { Link } from 'wouter';
import { pupilAddress, setParameters, useParameter } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { DialogButton } from '../parts/dialog.js';
import { Ask, SelectField } from '../parts/forms.js';
import { PAGE, Pager, useCursor } from '../parts/paging.js';
import { Card, Loaded, Muted, Title } from '../parts/states.js';
import { counted, nameOf, topicName } from '../parts/words.js';
import { useMay } from '../session/session.js';
import { OpenChecklistDialog } from './checklist-dialogs.js';
import { Legend, MARKED, MarkIcon, markOf, MARKS } from './marks.js';
import { NewResultDialog, type Pair, ResultsDialog } from './results.js';
import { NewTopicDialog } from './topic-dialogs.js';
import { inTeachingOrder, MOST_IDS, type Topic, useClassTopics } from './topics.js';

const GRID = graphql(
  `
    query Grid($shownIds: [ID!]!, $allIds: [ID!]!, $search: String, $after: String) {
      learners(first: 40, search: $search, after: $after) {
        totalCount
        pageInfo {
          ...Page
        }
        nodes {
          id
          name
          trusts(conceptIds: $shownIds, first: 200, model: PROPORTIONAL) {
            nodes {
              ...Marked
            }
          }
          readyToLearn(conceptIds: $allIds) {
            id
            name
          }
        }
      }
    }
  `,
  [PAGE, MARKED],
);

type Pupil = NonNullable<ResultOf<typeof GRID>['learners']>['nodes'][number];

const TOPICS_AT_ONCE = 50;

interface GridProps {
  pupils: readonly Pupil[];
  topics: readonly Topic[];
  onOpen: (pair: Pair) => void;
}

function PupilRow({ pupil, topics, onOpen }: Omit<GridProps, 'pupils'> & { pupil: Pupil }): ReactNode {
  const [name, next] = [nameOf(pupil), pupil.readyToLearn ?? []];
  return (
    <Row id={pupil.id} textValue={name}>
      <Cell>
        <Link href={pupilAddress(pupil.id)} title={name}>
          {name}
        </Link>
      </Cell>
      {topics.map((topic, place) => {
        const trust = pupil.trusts?.nodes[place];
        const [mark, isNext] = [trust ? markOf(trust) : 'untested', next.some(({ id }) => id === topic.id)];
        return (
          <Cell key={topic.id}>
            <Button
              className={isNext ? 'next' : ''}
              aria-label={`${name}, ${topicName(topic)}: ${MARKS[mark].name}${isNext ? ', ready to learn' : ''}`}
              onPress={() => onOpen({ person: pupil, topic })}
            >
              <MarkIcon mark={mark} />
            </Button>
          </Cell>
        );
      })}
      <Cell>
        <span title={next.map(topicName).join(', ')}>{next.map(topicName).join(', ')}</span>
      </Cell>
    </Row>
  );
}

function Grid({ pupils, topics, onOpen }: GridProps): ReactNode {
  const shownBy = (place: number): number =>
    pupils.filter(({ trusts }) => trusts?.nodes[place]?.latestResult === 'DEMONSTRATED').length;
  return (
    <div className="scroll grid">
      <Table aria-label="Pupils by topics">
        <TableHeader>
          <Column isRowHeader>Pupil</Column>
          {topics.map(({ id, name }, place) => (
            <Column key={id} textValue={name}>
              <span className="upright" title={name}>
                {topicName({ name })}
              </span>
              <small aria-label={`shown by ${shownBy(place)}`} role="img">
                {shownBy(place)}
              </small>
            </Column>
          ))}
          <Column>To learn next</Column>
        </TableHeader>
        <TableBody>
          {pupils.map((pupil) => (
            <PupilRow key={pupil.id} {...{ pupil, topics, onOpen }} />
          ))}
        </TableBody>
      </Table>
    </div>
  );
}

function ClassOf({ topics: unordered }: { topics: readonly Topic[] }): ReactNode {
  const topics = useMemo(() => inTeachingOrder(unordered), [unordered]);
  const [search, asked] = [useParameter('search'), Number(useParameter('topics'))];
  const starts = topics.flatMap((_, place) => (place % TOPICS_AT_ONCE === 0 ? place : []));
  const start = starts.includes(asked) ? asked : 0;
  const shown = useMemo(() => topics.slice(start, start + TOPICS_AT_ONCE), [topics, start]);
  const [shownIds, allIds] = [shown.map(({ id }) => id), topics.slice(0, MOST_IDS).map(({ id }) => id)];
  const result = useLiveQuery(GRID, { shownIds, allIds, search, after: useCursor() });
  const learners = result.data?.learners;
  const [opened, setOpened] = useState<Pair>();
  // Opening a cell must not draw a thousand others again.
  const grid = useMemo(
    () => learners && <Grid pupils={learners.nodes} topics={shown} onOpen={setOpened} />,
    [learners],
  );
  return (
    <>
      <div className="toolbar">
        <Ask
          label="Find a pupil"
          value={search}
          onValue={(words) => setParameters({ search: words, after: null })}
        />
        {starts.length > 1 && (
          <SelectField
            label="Topics"
            value={start}
            options={starts.map((each): [string, string] => [
              String(each),
              `${each + 1} to ${Math.min(topics.length, each + TOPICS_AT_ONCE)}`,
            ])}
            onValue={(value) => setParameters({ topics: value })}
          />
        )}
      </div>
      <Loaded result={result}>
        {() =>
          learners && (
            <Card title={`${counted(learners.totalCount, 'pupil')}, ${counted(topics.length, 'topic')}`}>
              <Legend>
                <li>
                  <span className="mark next" aria-hidden /> Ready to learn
                </li>
              </Legend>
              {learners.nodes.length > 0 ? grid : <Muted>Nobody has that name.</Muted>}
              <Muted>
                The number under a topic counts the pupils here whose last result is a pass. Choose a cell for
                its results.
              </Muted>
              <Pager {...learners.pageInfo} />
            </Card>
          )
        }
      </Loaded>
      {opened && <ResultsDialog {...opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

export function ClassGrid(): ReactNode {
  const { teach } = useMay();
  const result = useClassTopics(!teach);
  if (!teach)
    return (
      <section className="card narrow stack">
        <Title>The class is for its teachers</Title>
        <Link href="/trust">See your own learning</Link>
      </section>
    );
  const actions = (
    <>
      <Link className="button primary" href="/import">
        <Upload aria-hidden /> Import marks
      </Link>
      <DialogButton dialog={(props) => <NewResultDialog {...props} />}>
        <Plus aria-hidden /> Add a result
      </DialogButton>
      <DialogButton dialog={(props) => <NewTopicDialog {...props} />}>New topic</DialogButton>
      <DialogButton dialog={(props) => <OpenChecklistDialog {...props} />}>Checklists</DialogButton>
      <Link className="button" href={pupilAddress()}>
        All topics
      </Link>
    </>
  );
  return (
    <>
      <Title actions={actions}>Class</Title>
      <Loaded result={result}>
        {(topics) =>
          topics.length > 0 ? (
            <ClassOf topics={topics} />
          ) : (
            <Card title="No results yet">
              <p>
                Import a markbook, with a row for each pupil and a column for each topic, or add results one
                by one.
              </p>
            </Card>
          )
        }
      </Loaded>
    </>
  );
}
