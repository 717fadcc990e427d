import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery, useWrite } from '../api/hooks.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { Choices, type Fields, SelectField, TextField } from '../parts/forms.js';
import { Loaded, Muted } from '../parts/states.js';
import { TopicPicker } from '../parts/topic-picker.js';
import { topicName } from '../parts/words.js';

const LINKS = graphql(`
  query TopicLinks($id: ID!) {
    concept(id: $id) {
      links(first: 200) {
        type
        inferenceStrength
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
  }
`);
const LINK = graphql(`
  mutation LinkTopics($fromId: ID!, $toId: ID!, $type: ConceptLinkType!, $strength: Float) {
    linkConcepts(fromId: $fromId, toId: $toId, type: $type, inferenceStrength: $strength) {
      id
    }
  }
`);
const UNLINK = graphql(`
  mutation UnlinkTopics($fromId: ID!, $toId: ID!, $type: ConceptLinkType!) {
    unlinkConcepts(fromId: $fromId, toId: $toId, type: $type) {
      id
    }
  }
`);

type TopicLink = NonNullable<ResultOf<typeof LINKS>['concept']>['links'][number];

/** The service gives no more of one topic's links. */
const MOST_LINKS = 200;

/** Each type of link, as it reads from either end. */
const RELATIONS = [
  { words: 'It needs', type: 'PREREQUISITE_OF', startsHere: false },
  { words: 'It is needed for', type: 'PREREQUISITE_OF', startsHere: true },
  { words: 'It includes', type: 'COMPONENT_OF', startsHere: false },
  { words: 'It is part of', type: 'COMPONENT_OF', startsHere: true },
  { words: 'It is helped by', type: 'RELATED_TO', startsHere: false },
  { words: 'It helps with', type: 'RELATED_TO', startsHere: true },
] as const;

const keyOf = ({ from, to, type }: TopicLink): string => JSON.stringify([from.id, to.id, type]);

function sentenceOf({ from, to, type }: TopicLink, topicId: string): string {
  const startsHere = from.id === topicId;
  const relation = RELATIONS.find((each) => each.type === type && each.startsHere === startsHere);
  return `${relation?.words ?? ''} “${topicName(startsHere ? to : from)}”`;
}

interface LinkRowProps {
  link: TopicLink;
  sentence: string;
  onEdit: () => void;
  onRemove: () => void;
}

function LinkRow({ link, sentence, onEdit, onRemove }: LinkRowProps): ReactNode {
  return (
    <div className="weighted">
      <TextField
        name={keyOf(link)}
        label={sentence}
        type="number"
        step="any"
        min={0}
        max={1}
        defaultValue={link.inferenceStrength}
        onText={onEdit}
        required
      />
      <button type="button" className="quiet" aria-label={`Remove: ${sentence}`} onClick={onRemove}>
        <X aria-hidden />
      </button>
    </div>
  );
}

export function LinksDialog({
  topic,
  onClose,
}: Closable & { topic: { id: string; name: string } }): ReactNode {
  const [write, result] = [useWrite(), useLiveQuery(LINKS, { id: topic.id })];
  const [removed, setRemoved] = useState<string[]>([]);
  // A strength that someone else changes while this is open must not be put back, so only edited ones are sent.
  const [edited] = useState(() => new Set<string>());
  const links = result.data?.concept?.links ?? [];
  const kept = links.filter((link) => !removed.includes(keyOf(link)));
  async function save(field: Fields): Promise<void> {
    for (const link of links) {
      const [key, ends] = [keyOf(link), { fromId: link.from.id, toId: link.to.id, type: link.type }];
      if (removed.includes(key)) await write(UNLINK, ends);
      else if (edited.has(key)) await write(LINK, { ...ends, strength: Number(field(key)) });
    }
    const [otherId, relation] = [field('conceptId'), RELATIONS.find(({ words }) => words === field('how'))];
    if (!otherId || !relation) return;
    const [fromId, toId] = relation.startsHere ? [topic.id, otherId] : [otherId, topic.id];
    await write(LINK, { fromId, toId, type: relation.type });
  }
  return (
    <FormDialog title={`Links of “${topicName(topic)}”`} submit="Save" onSubmit={save} onClose={onClose}>
      <Loaded result={result}>
        {() =>
          kept.length > 0 && (
            <Choices legend="How much of a result carries over, from 0 to 1">
              {kept.map((link) => (
                <LinkRow
                  key={keyOf(link)}
                  link={link}
                  sentence={sentenceOf(link, topic.id)}
                  onEdit={() => edited.add(keyOf(link))}
                  onRemove={() => setRemoved([...removed, keyOf(link)])}
                />
              ))}
              {links.length === MOST_LINKS && <Muted>Change any others from their other topic.</Muted>}
            </Choices>
          )
        }
      </Loaded>
      <SelectField
        name="how"
        label="Add a link"
        options={RELATIONS.map(({ words }): [string, string] => [words, `${words}…`])}
      />
      <TopicPicker label="Which topic?" exceptIds={[topic.id]} />
    </FormDialog>
  );
}
