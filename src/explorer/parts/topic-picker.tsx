import { type ReactNode, useState } from 'react';
import { graphql } from '../api/graphql.js';
import { useLiveQuery, useSettled } from '../api/hooks.js';
import { Picker } from './picker.js';

const FIND = graphql(`
  query FindTopics($search: String) {
    concepts(search: $search, first: 12) {
      nodes {
        id
        name
      }
    }
  }
`);

interface Props {
  label: string;
  exceptIds?: readonly string[];
  onPick?: (topic: { id: string; name: string }) => void;
}

/** It puts the chosen one's id in the form's field `conceptId`, or hands each to `onPick`. */
export function TopicPicker({ label, exceptIds = [], onPick }: Props): ReactNode {
  const [words, setWords] = useState('');
  const { data } = useLiveQuery(FIND, { search: useSettled(words) }, { keepsLast: true });
  const found = data?.concepts.nodes
    .filter(({ id }) => !exceptIds.includes(id))
    .map(({ id, name }) => ({ id, label: name }));
  return (
    <Picker
      label={label}
      name="conceptId"
      words={words}
      onWords={setWords}
      found={found}
      onPick={onPick && (({ id, label: name }) => onPick({ id, name }))}
    />
  );
}
