import type { Row, Window } from '../../common/paging.js';
import { caption } from '../../common/text.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { batchRead, readValue, readValues, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { saveMentioned } from '../../people/store/people.js';
import type { DebateEvent, Neighbours, QuestionChange } from '../events.js';
import type { StoredDecision, StoredQuestion, StoredReport } from '../nodes.js';
import type { VisibilityFilter } from './visibility.js';

const cypher = queriesIn('debate/questions', [
  'questionsById',
  'questionsOfBeliefs',
  'questionsOfDocument',
  'questionPage',
  'questionCount',
  'decisionsOfQuestions',
  'decisionsById',
  'reportsById',
  'saveQuestions',
  'addOptions',
  'removeOptions',
  'deleteQuestions',
  'createDecisions',
  'sealReports',
  'unsealReports',
]);

export interface QuestionFilter {
  visibility: VisibilityFilter;
  isDecided: boolean | undefined;
}

export const questionsById = batchRead<StoredQuestion, { visibility: VisibilityFilter }>(
  cypher.questionsById,
);
export const questionIdsOf = batchRead<string[]>(cypher.questionsOfBeliefs);
export const decisionsOf = batchRead<StoredDecision[], { first: number }>(cypher.decisionsOfQuestions);
export const decisionsById = batchRead<StoredDecision>(cypher.decisionsById);
/** `sealedIds` are the quoted statements that were held when they were deleted. */
export const reportsById = batchRead<StoredReport & { sealedIds: string[] }>(cypher.reportsById);

export function questionsOfDocument(
  runner: QueryRunner,
  documentId: string,
  visibility: VisibilityFilter,
): Promise<StoredQuestion[]> {
  return readValues(runner, cypher.questionsOfDocument, { documentId, visibility });
}

export function questionRows(
  runner: QueryRunner,
  filter: QuestionFilter,
  window: Window,
): Promise<Row<StoredQuestion>[]> {
  return runner.run(cypher.questionPage, { ...filter, after: undefined, ...window });
}

export function questionCount(runner: QueryRunner, filter: QuestionFilter): Promise<number | undefined> {
  return readValue(runner, cypher.questionCount, { ...filter, after: undefined });
}

function mentioned(tx: WriteTransaction, ids: (string | undefined)[]): Promise<void> {
  return saveMentioned(
    tx,
    [...new Set(ids)].flatMap((id) => (id === undefined ? [] : { id })),
  );
}

export async function saveQuestions(tx: WriteTransaction, changes: readonly QuestionChange[]): Promise<void> {
  await mentioned(
    tx,
    changes.map(({ record, origin }) => origin && record.authorId),
  );
  const rows = changes.map(({ record: { id, text, authorId, createdAt = tx.now }, origin }) => ({
    id,
    createdAt,
    authorId,
    setsAuthor: origin !== undefined,
    properties: { text, name: caption(text), ...origin },
  }));
  await runForRows(tx, cypher.saveQuestions, rows);
  const options = (which: 'addedIds' | 'removedIds'): object[] =>
    changes.flatMap((change) =>
      change[which].map((beliefId) => ({
        beliefId,
        questionId: change.record.id,
        documentId: change.origin?.documentId,
      })),
    );
  await runForRows(tx, cypher.removeOptions, options('removedIds'));
  await runForRows(tx, cypher.addOptions, options('addedIds'));
}

export async function deleteQuestions(
  tx: WriteTransaction,
  questions: readonly StoredQuestion[],
): Promise<void> {
  await runForRows(
    tx,
    cypher.deleteQuestions,
    questions.map(({ id }) => id),
  );
}

export async function createDecisions(
  tx: WriteTransaction,
  decisions: DebateEvent<'decisionsRecorded'>['decisions'],
): Promise<void> {
  await mentioned(
    tx,
    decisions.map(({ byId }) => byId),
  );
  const rows = decisions.map(
    ({ id, questionId, byId, chosenId, chosenIsGone, rationale, at, margin, report }) => ({
      questionId,
      byId,
      optionId: chosenIsGone ? undefined : chosenId,
      properties: {
        id,
        name: caption(rationale),
        chosenId,
        rationale,
        at,
        margin,
        sequence: tx.nextSequence(),
        report: report.content,
        quotedIds: report.quotedIds,
        sealedIds: [],
      },
    }),
  );
  await runForRows(tx, cypher.createDecisions, rows);
}

function heldIdsAmong(statements: readonly Neighbours[]): string[] {
  return statements.filter(({ held }) => held).map(({ id }) => id);
}

export async function sealReports(tx: WriteTransaction, leaving: readonly Neighbours[]): Promise<void> {
  await runForRows(tx, cypher.sealReports, heldIdsAmong(leaving));
}

export async function unsealReports(tx: WriteTransaction, restored: readonly Neighbours[]): Promise<void> {
  await runForRows(tx, cypher.unsealReports, heldIdsAmong(restored));
}
