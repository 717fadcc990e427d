import { type ReactNode, useState } from 'react';
import { graphql } from '../api/graphql.js';
import { useLiveQuery, useSettled } from '../api/hooks.js';
import { Picker } from './picker.js';
import { Problem } from './states.js';
import { shortened } from './words.js';

const FIND = graphql(`
  query FindStatements($text: String!) {
    searchStatements(text: $text, first: 60) {
      statement {
        __typename
        id
        text
        path {
          title
          text
        }
      }
    }
  }
`);

const MOST_SHOWN = 12;

interface Props {
  kind?: 'Belief' | 'Argument';
  exceptIds: readonly string[];
  words?: string;
}

/** It puts the chosen one's id in the form's field `statementId`. */
export function StatementPicker({ kind, exceptIds, words: firstWords = '' }: Props): ReactNode {
  const [words, setWords] = useState(firstWords);
  const text = useSettled(words).trim();
  const { data, error } = useLiveQuery(FIND, { text }, { pause: text === '', keepsLast: true });
  const found = data?.searchStatements
    ?.map(({ statement }) => statement)
    .filter(({ id, __typename }) => !exceptIds.includes(id) && (kind ?? __typename) === __typename)
    .slice(0, MOST_SHOWN)
    .map(({ id, text: said, path: [top, next] }) => ({
      id,
      label: shortened({ text: said }, 200),
      hint: top && next ? `In “${shortened(top, 70)}”` : 'A debate of its own',
    }));
  return (
    <>
      <Picker label="Search for it" name="statementId" words={words} onWords={setWords} found={found} />
      <Problem error={error} />
    </>
  );
}

export const NOTHING_PICKED = 'Search for one, and choose it first.';
