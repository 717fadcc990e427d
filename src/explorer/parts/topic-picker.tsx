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

/** It puts the chosen one's id in the form's field `conceptId`. */
export function TopicPicker({
  label,
  exceptIds = [],
}: {
  label: string;
  exceptIds?: readonly string[];
}): ReactNode {
  const [words, setWords] = useState('');
  const { data } = useLiveQuery(FIND, { search: useSettled(words) }, { keepsLast: true });
  const found = data?.concepts.nodes
    .filter(({ id }) => !exceptIds.includes(id))
    .map(({ id, name }) => ({ id, label: name }));
  return <Picker label={label} name="conceptId" words={words} onWords={setWords} found={found} />;
}
