// What the log of changes keeps of an event.

import { isDeepStrictEqual } from 'node:util';
import type { QuestionChange, Rewording, StoredEvent } from './events.js';
import { bareLink, type Link } from './model/records.js';
import { contentOf, type Properties, type StoredDecision, type StoredStatement } from './nodes.js';

export type ChangeKind =
  | 'CREATED'
  | 'EDITED'
  | 'DELETED'
  | 'LINKED'
  | 'UNLINKED'
  | 'HELD'
  | 'RELEASED'
  | 'MERGED'
  | 'EVIDENCE_ADDED'
  | 'EVIDENCE_REMOVED'
  | 'IMPORTED'
  | 'RESTORED'
  | 'OPINIONS_DISCARDED'
  | 'QUESTION_CREATED'
  | 'QUESTION_EDITED'
  | 'QUESTION_DELETED'
  | 'DECIDED';

export interface LogEntry {
  kind: ChangeKind;
  statementId?: string;
  questionId?: string;
  /** The statements within which it is listed, by default its own. It is hidden while any of them is. */
  placeIds?: string[];
  /** Set if its statement was held when it went, so that it stays hidden. */
  sealed?: boolean;
  /** Neither may name a person, or erasing them would leave a trace. */
  before?: object;
  after?: object;
}

/** A statement as the API shows it, with nothing about its author or its hold. */
export function publicContent(statement: StoredStatement): Properties {
  const { authorExpertise, authored, byAgent, held, holdReason, ...content } = contentOf(statement);
  if (statement.kind === 'BELIEF') return content;
  const { coherence, linkage, importance } = statement;
  return { ...content, coherence, linkage, importance };
}

type Edit = StoredEvent<'statementEdited'>;

/** The fields that differ, each with what it was and what it is to be. */
export function editedFields(
  before: Edit['before'],
  changes: Edit['changes'],
): [field: string, was: unknown, is: unknown][] {
  const current: Properties = { ...publicContent(before), conceptIds: before.conceptIds };
  return Object.entries<unknown>(changes)
    .filter(([field, value]) => !isDeepStrictEqual(value, current[field]))
    .map(([field, value]) => [field, current[field] ?? null, value ?? null]);
}

/** No entry if nothing differs. */
export function logOfEdit({ before, changes }: Edit): LogEntry[] {
  const edited = editedFields(before, changes);
  if (edited.length === 0) return [];
  const was = Object.fromEntries(edited.map(([field, value]) => [field, value]));
  const is = Object.fromEntries(edited.map(([field, , value]) => [field, value]));
  return [{ kind: 'EDITED', statementId: before.id, before: was, after: is }];
}

export function logOfLink(fromId: string, toId: string, links: { before?: Link; after?: Link }): LogEntry {
  const [before, after] = [links.before, links.after].map((link) => link && bareLink(link));
  return {
    kind: after ? 'LINKED' : 'UNLINKED',
    statementId: fromId,
    placeIds: [fromId, toId],
    before,
    after,
  };
}

export function logOfRewording({ statementId, before, after, relinks }: Rewording): LogEntry[] {
  const edit: LogEntry = { kind: 'EDITED', statementId, before: { text: before }, after: { text: after } };
  return [
    ...(before === after ? [] : [edit]),
    ...relinks.map((links) => ({
      ...logOfLink(statementId, links.after.toId, links),
      placeIds: [...new Set([statementId, links.before.toId, links.after.toId])],
    })),
  ];
}

/** It lies within the options that it names, and so is hidden while one of them is held. */
export function logOfQuestion({ before, record, addedIds, removedIds }: QuestionChange): LogEntry[] {
  const [{ id: questionId, text }, placeIds] = [record, [...addedIds, ...removedIds]];
  if (!before)
    return [{ kind: 'QUESTION_CREATED', questionId, placeIds, after: { text, optionIds: addedIds } }];
  if (before.text === text && placeIds.length === 0) return [];
  const after = { text, addedOptionIds: addedIds, removedOptionIds: removedIds };
  return [{ kind: 'QUESTION_EDITED', questionId, placeIds, before: { text: before.text }, after }];
}

export function logOfDecision(decision: StoredDecision): LogEntry {
  const { id, questionId, chosenId, chosenIsGone, rationale, margin } = decision;
  const placeIds = chosenId === undefined || chosenIsGone ? [] : [chosenId];
  return {
    kind: 'DECIDED',
    questionId,
    placeIds,
    after: { id, chosenId: chosenId ?? null, rationale, margin },
  };
}
