// A file's questions follow the rule of its statements: what the file changes is changed, and what people have added stays.

import type { Viewer } from '../../access/viewer.js';
import { byId } from '../../common/collections.js';
import { digest } from '../../common/digest.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { assertMayRewordQuestion, assertRoomForOptions } from '../../debate/commands/rules.js';
import type { DebateEvent, QuestionChange } from '../../debate/events.js';
import type { PersonRecord } from '../../debate/model/records.js';
import type { StoredQuestion } from '../../debate/nodes.js';
import type { DebateReader } from '../../debate/reader.js';
import { applyEvent } from '../../debate/writer.js';
import type { WholeQuestion } from '../../decisions/core/findings.js';
import { toStoredReport } from '../../decisions/service/questions.js';
import { ImportNotes } from '../../formats/import-notes.js';
import { saveMentioned } from '../../people/store/people.js';
import type { Source } from '../core/plan.js';
import { conflict } from './ids.js';

interface QuestionPlan {
  changes: QuestionChange[];
  removed: StoredQuestion[];
  decisions: DebateEvent<'decisionsRecorded'>['decisions'];
  /** Those of the questions that get a decision. */
  optionIds: string[];
  notes: string[];
}

interface Matching {
  source: Source;
  stored: readonly StoredQuestion[];
  /** The statements that this import creates. */
  createdIds: ReadonlySet<string>;
}

/** Undefined if nothing is to change. While the file's question stays the same, so does an edit made through the API. */
function changeOf(
  question: WholeQuestion,
  before: StoredQuestion | undefined,
  { source, createdIds }: Matching,
): QuestionChange | undefined {
  const { optionIds, decisions, ...record } = question;
  const origin = { ...source, inputDigest: digest([record.text, record.authorId, optionIds.toSorted()]) };
  if (!before) return { record, origin, addedIds: optionIds, removedIds: [] };
  if (before.inputDigest === origin.inputDigest) {
    const addedIds = optionIds.filter((id) => createdIds.has(id));
    return addedIds.length > 0 ? { before, record: before, origin, addedIds, removedIds: [] } : undefined;
  }
  const [present, wanted] = [byId(before.options), new Set(optionIds)];
  const dropped = before.options.filter(
    ({ id, documentId }) => documentId === source.documentId && !wanted.has(id),
  );
  return {
    before,
    record,
    origin,
    addedIds: optionIds.filter((id) => !present.has(id)),
    removedIds: dropped.map(({ id }) => id),
  };
}

/** A decision is never edited, so one that is stored stays as it is, whatever the file says. */
async function newDecisions(
  reader: DebateReader,
  questions: readonly WholeQuestion[],
): Promise<QuestionPlan['decisions']> {
  const given = questions.flatMap(({ id: questionId, decisions = [] }) =>
    decisions.map((decision) => ({ ...decision, questionId })),
  );
  const stored = await reader.questions.findDecisions(given.map(({ id }) => id));
  const survivors = await reader.survivorIds(given.flatMap(({ chosenId }) => chosenId ?? []));
  return given.flatMap(({ report, ...decision }) => {
    const known = stored.get(decision.id);
    if (known && known.questionId !== decision.questionId) throw conflict(decision.id, {});
    const chosenId = survivors.get(decision.chosenId ?? '') ?? decision.chosenId;
    return known ? [] : { ...decision, chosenId, report: toStoredReport(report) };
  });
}

export async function planQuestions(
  reader: DebateReader,
  viewer: Viewer,
  given: readonly WholeQuestion[],
  matching: Matching,
): Promise<QuestionPlan> {
  const [{ source, stored }, notes] = [matching, new ImportNotes()];
  const [own, inFile] = [byId(stored), byId(given)];
  const others = await reader.questions.findAll(given.map(({ id }) => id).filter((id) => !own.has(id)));
  const questions = given.filter(({ id, text }) => {
    const other = others.get(id);
    if (other && (other.documentId !== undefined || other.text !== text)) throw conflict(id, other);
    return !other;
  });
  const changes = questions.flatMap((question) => changeOf(question, own.get(question.id), matching) ?? []);
  for (const change of changes) {
    if (change.before && change.before.text !== change.record.text)
      assertMayRewordQuestion(viewer, change.before);
    assertRoomForOptions(change);
    notes.count(change.before ? 'Questions, updated' : 'Questions, created');
  }
  const dropped = stored.filter(({ id }) => !inFile.has(id));
  const removed = dropped.filter(
    ({ latest, options }) => !latest && options.every(({ documentId }) => documentId === source.documentId),
  );
  const decisions = await newDecisions(reader, questions);
  const decidedIds = new Set(decisions.map(({ questionId }) => questionId));
  notes.count('Questions, removed', removed.length);
  notes.count(
    'Questions that the file no longer has, kept for their decisions or added options',
    dropped.length - removed.length,
  );
  notes.count('Questions that were asked through the API, left as they are', others.size);
  notes.count('Decisions, recorded', decisions.length);
  const optionIds = questions
    .filter(({ id }) => decidedIds.has(id))
    .flatMap((question) => question.optionIds);
  return { changes, removed, decisions, optionIds, notes: notes.list() };
}

/** The document's statements must have been stored. */
export async function storeQuestions(
  tx: WriteTransaction,
  actor: Viewer,
  { changes, removed, decisions, optionIds }: QuestionPlan,
  people: readonly PersonRecord[],
): Promise<void> {
  const namedIds = new Set([
    ...changes.map(({ record }) => record.authorId),
    ...decisions.map(({ byId }) => byId),
  ]);
  await saveMentioned(
    tx,
    people.filter(({ id }) => namedIds.has(id)),
  );
  if (removed.length > 0) await applyEvent(tx, { type: 'questionsDeleted', actor, questions: removed });
  if (changes.length > 0) await applyEvent(tx, { type: 'questionsSaved', actor, changes });
  if (decisions.length > 0) await applyEvent(tx, { type: 'decisionsRecorded', actor, decisions, optionIds });
}
