// An entry of the log has only the id of what was changed, so each is looked up as it is now.

import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { debateAddress, questionAddress } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { PLACED } from '../parts/statement-link.js';
import { shortened } from '../parts/words.js';
import { SUBJECT_LENGTH } from './wording.js';

const STATEMENT = graphql(
  `
    query ChangedStatement($id: ID!) {
      statement(id: $id) {
        ...Placed
      }
    }
  `,
  [PLACED],
);

const QUESTION = graphql(`
  query ChangedQuestion($id: ID!) {
    debateQuestion(id: $id) {
      id
      text
    }
  }
`);

interface Props {
  id: string;
  /** Its words at the time of the change, if the entry has them. */
  text?: string;
}

/** For what is gone, or has yet to be found. */
export function Unlinked({ text }: { text: string }): ReactNode {
  return <span dir="auto">{shortened({ text }, SUBJECT_LENGTH)}</span>;
}

export function ChangedStatement({ id, text }: Props): ReactNode {
  const { data } = useLiveQuery(STATEMENT, { id });
  if (!data?.statement) return <Unlinked text={text ?? (data ? 'A statement that is gone' : '…')} />;
  const { statement } = data;
  return (
    <Link dir="auto" href={debateAddress(statement.path[0]?.id ?? statement.id, statement.id)}>
      {shortened({ text: text ?? statement.text }, SUBJECT_LENGTH)}
    </Link>
  );
}

export function ChangedQuestion({ id, text }: Props): ReactNode {
  const { data } = useLiveQuery(QUESTION, { id });
  if (!data?.debateQuestion) return <Unlinked text={text ?? (data ? 'A question that is gone' : '…')} />;
  return (
    <Link dir="auto" href={questionAddress(id)}>
      {shortened({ text: text ?? data.debateQuestion.text }, SUBJECT_LENGTH)}
    </Link>
  );
}
