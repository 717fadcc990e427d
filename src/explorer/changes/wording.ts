// An entry of the log, in the user's words.

import { graphql, type ResultOf } from '../api/graphql.js';
import { counted, SIDES, type Stance } from '../parts/words.js';
import { USUAL_PRIOR } from '../scoring/prior.js';

export const CHANGE = graphql(`
  fragment Logged on DebateChange {
    at
    kind
    statementId
    questionId
    before
    after
    actor {
      id
      name
    }
  }
`);

export type Change = ResultOf<typeof CHANGE>;

/** What is read here of `before` and `after`. The schema has them as JSON, whose shape goes by the kind. */
interface State {
  text?: string;
  title?: string | null;
  prior?: number | null;
  stance?: Stance;
  toId?: string;
  intoId?: string;
  premise?: boolean;
  unconfirmed?: boolean;
  reason?: string;
  rationale?: string;
  documentId?: string;
  count?: number;
  addedOptionIds?: string[];
  removedOptionIds?: string[];
}

export interface Wording {
  /** Follows the name of whoever did it. */
  did: string;
  /** Its words at the time, if the entry has them. */
  text?: string;
  /** The statement at the other end of a link or a merge. */
  other?: { label: string; id?: string };
  details?: [label: string, text: string | null | undefined][];
}

/** Where an entry cuts the text of what was changed. */
export const SUBJECT_LENGTH = 160;

const FIELD_NAMES: Record<string, string | undefined> = {
  text: 'text',
  title: 'title',
  prior: 'starting strength',
  conceptIds: 'topics',
  conditions: 'conditions',
  otherwiseValidity: 'conditions',
  stakeholderImpacts: 'stakeholders',
  fallacies: 'fallacies',
  coherence: 'ratings',
  linkage: 'ratings',
  importance: 'ratings',
};

function ofEdit(before: State, after: State): Wording {
  const names = new Set(Object.keys(after).map((field) => FIELD_NAMES[field] ?? 'details'));
  const priorOf = ({ prior }: State): number => prior ?? USUAL_PRIOR;
  const titleOf = ({ title }: State): string => (title ? `“${title}”` : 'none');
  return {
    did: `changed the ${new Intl.ListFormat('en-GB').format(names)}`,
    text: after.text,
    details: [
      ['Before', before.text],
      // The edit may lie in the part that is cut off.
      ['After', (after.text ?? '').length > SUBJECT_LENGTH ? after.text : null],
      ['Title', 'title' in after ? `from ${titleOf(before)} to ${titleOf(after)}` : null],
      ['Starting strength', 'prior' in after ? `from ${priorOf(before)} to ${priorOf(after)}` : null],
    ],
  };
}

function sideOf({ stance = 'SUPPORTS', premise }: State): string {
  return premise ? 'premise' : SIDES[stance];
}

function ofLink(before: State, after: State): Wording {
  const other = { label: `As a ${sideOf(after)} of`, id: after.toId };
  if (!before.stance) return { did: 'reused a statement', other };
  if (sideOf(before) !== sideOf(after))
    return { did: `turned a ${sideOf(before)} into a ${sideOf(after)}`, other };
  return { did: before.unconfirmed && !after.unconfirmed ? 'confirmed a link' : 'changed a link', other };
}

function ofQuestionEdit(before: State, { text, addedOptionIds = [], removedOptionIds = [] }: State): Wording {
  const deeds = [
    ...(before.text === text ? [] : ['reworded a question']),
    ...(addedOptionIds.length > 0 ? [`added ${counted(addedOptionIds.length, 'option')}`] : []),
    ...(removedOptionIds.length > 0 ? [`removed ${counted(removedOptionIds.length, 'option')}`] : []),
  ];
  return {
    did: new Intl.ListFormat('en-GB').format(deeds),
    text,
    details: before.text === text ? [] : [['Before', before.text]],
  };
}

export function wordingOf(change: Change): Wording {
  const [before, after] = [(change.before ?? {}) as State, (change.after ?? {}) as State];
  switch (change.kind) {
    case 'CREATED':
      return after.stance
        ? { did: `added a ${sideOf(after)}`, text: after.text, other: { label: 'To', id: after.toId } }
        : { did: 'started a debate', text: after.text };
    case 'EDITED':
      return ofEdit(before, after);
    case 'DELETED':
      return { did: 'deleted a statement', text: before.text };
    case 'RESTORED':
      return { did: 'restored a statement' };
    case 'LINKED':
      return ofLink(before, after);
    case 'UNLINKED':
      return { did: 'removed a link', other: { label: `It was a ${sideOf(before)} of`, id: before.toId } };
    case 'HELD':
      return { did: 'held a statement', details: [['Why', after.reason]] };
    case 'RELEASED':
      return { did: 'released a statement' };
    case 'MERGED':
      return { did: 'merged a duplicate', text: before.text, other: { label: 'Into', id: after.intoId } };
    case 'EVIDENCE_ADDED':
      return { did: 'added evidence', details: [['Source', after.title]] };
    case 'EVIDENCE_REMOVED':
      return { did: 'removed evidence', details: [['Source', before.title]] };
    case 'IMPORTED':
      return { did: 'imported a file', details: [['File', after.documentId]] };
    case 'OPINIONS_DISCARDED':
      return { did: `discarded someone’s votes, ratings and reviews, ${after.count ?? 0} in all` };
    case 'QUESTION_CREATED':
      return { did: 'asked a question', text: after.text };
    case 'QUESTION_EDITED':
      return ofQuestionEdit(before, after);
    case 'QUESTION_DELETED':
      return { did: 'deleted a question', text: before.text };
    case 'DECIDED':
      return { did: 'recorded a decision', details: [['Why', after.rationale]] };
  }
}
