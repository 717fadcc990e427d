import { authorize, may } from '../../access/permissions.js';
import type { RequestContext } from '../../api/request-context.js';
import { compareText } from '../../common/collections.js';
import { badInput } from '../../common/errors.js';
import { WorkBudget } from '../../common/work-budget.js';
import { conceptsById } from '../../concepts/store/concepts.js';
import type { GraphView } from '../../db/graph-view.js';
import { beliefIdsIn, conceptIdsIn, peopleIn } from '../../debate/model/records.js';
import type { StoredQuestion, StoredStatement } from '../../debate/nodes.js';
import { type DebateReader, readerIn, readerOf } from '../../debate/reader.js';
import { peopleInQuestions, type WholeQuestion } from '../../decisions/core/findings.js';
import { withReport } from '../../decisions/service/reporting.js';
import { withoutEmptyLists } from '../../formats/exported-fields.js';
import type { ScoredDebate } from '../../formats/reasongraph/write.js';
import { type ExportFormat, writeDebate } from '../../formats/writers.js';
import { peopleById } from '../../people/store/people.js';

const STEPS = { perStatement: 1_000, perCharacter: 5 };

/** With neither, everything is exported. */
export interface ExportSubject {
  beliefId?: string;
  questionId?: string;
}

/** The beliefs at the top of an export, unless it has all, and its questions. */
async function scopeOf(
  reader: DebateReader,
  format: ExportFormat,
  { beliefId, questionId }: ExportSubject,
): Promise<{ tops?: StoredStatement[]; questions: StoredQuestion[] }> {
  if (beliefId !== undefined) {
    const belief = await reader.get(beliefId);
    if (belief.kind === 'ARGUMENT') throw badInput('id', 'must name a belief, but names an argument');
    return { tops: [belief], questions: format === 'json' ? await reader.questions.answeredBy(belief) : [] };
  }
  const shown = format === 'json' ? reader : reader.withoutHeld();
  if (questionId === undefined) return { questions: await shown.questions.all() };
  const question = await shown.questions.get(questionId);
  return { tops: await shown.findMany(question.options.map(({ id }) => id)), questions: [question] };
}

/** A question that lacks some of its options here has no decisions either, since their margins would mean nothing. */
async function wholeQuestion(
  reader: DebateReader,
  question: StoredQuestion,
  beliefIds: ReadonlySet<string>,
  format: ExportFormat,
): Promise<WholeQuestion> {
  const { id, text, authorId, createdAt, options, latest } = question;
  const optionIds = options.map((option) => option.id).filter((each) => beliefIds.has(each));
  const stored =
    latest && optionIds.length === options.length ? await reader.questions.decisions(question) : [];
  const decisions = await Promise.all(
    stored.toReversed().map(async (each) => {
      const { chosenId, rationale, byId, at, margin, report } = await withReport(reader, each, {
        keepsHeld: format === 'json',
      });
      const isGone = each.chosenIsGone === true || (chosenId !== undefined && !beliefIds.has(chosenId));
      return {
        id: each.id,
        chosenId,
        chosenIsGone: isGone || undefined,
        rationale,
        byId,
        at,
        margin,
        report,
      };
    }),
  );
  return {
    id,
    text,
    authorId,
    createdAt,
    optionIds: optionIds.sort(compareText),
    ...withoutEmptyLists({ decisions }),
  };
}

async function read(
  reader: DebateReader,
  view: GraphView,
  format: ExportFormat,
  subject: ExportSubject,
): Promise<ScoredDebate> {
  const { tops, ...scope } = await scopeOf(reader, format, subject);
  // Only our JSON can say that a statement is held, so the other formats leave it out.
  const stored = await (format === 'json' ? reader : reader.withoutHeld()).whole(tops, {
    withVotes: format === 'json',
  });
  const whole = stored.statements.sort(
    ({ record: a }, { record: b }) => compareText(b.kind, a.kind) || compareText(a.id, b.id),
  );
  const statements = await view.budget.map(whole, STEPS.perStatement, ({ record }) =>
    withoutEmptyLists({ ...record, evidence: record.evidence?.map(withoutEmptyLists) }),
  );
  const links = stored.links
    .map(({ documentId, ...link }) => withoutEmptyLists(link))
    .sort((a, b) => compareText(a.toId, b.toId) || compareText(a.fromId, b.fromId));
  const beliefIds = beliefIdsIn(statements);
  const questions: WholeQuestion[] = [];
  for (const question of scope.questions.sort((a, b) => compareText(a.id, b.id)))
    questions.push(await wholeQuestion(reader, question, beliefIds, format));
  const personIds = [...peopleIn({ statements, links }).map(({ id }) => id), ...peopleInQuestions(questions)];
  const people = await peopleById(view, format === 'json' ? [...new Set(personIds)].sort(compareText) : []);
  const concepts = await conceptsById(view, conceptIdsIn({ statements }).sort(compareText));
  return {
    statements,
    links,
    questions,
    reportedIds: subject.questionId === undefined ? tops?.map(({ id }) => id) : [],
    people: [...people.values()].filter(({ name }) => name !== undefined),
    concepts: [...concepts.values()].map(({ id, name, description }) => ({ id, name, description })),
    scores: new Map(whole.map(({ node, evidence }) => [node.id, { figures: node, evidence }])),
    now: view.now,
  };
}

/**
 * Reads what is to be exported, in a fixed order. An admin's export holds the lock, and so is of one revision. Anyone
 * else's is an ordinary read, or a stranger could keep a space's writers waiting.
 */
export function readForExport(
  context: RequestContext,
  format: ExportFormat,
  subject: ExportSubject = {},
): Promise<ScoredDebate> {
  const { viewer } = context;
  if (format === 'json') authorize(viewer, 'exportAll', 'An export as JSON, which shows who voted how,');
  return viewer && may(viewer, 'exportAll')
    ? context.readLocked((tx) => read(readerIn(tx, viewer), tx, format, subject))
    : read(readerOf(context), context.view, format, subject);
}

/** An admin's export may be of any size, so its work never fails it. It can only keep the request's next one from starting. */
export async function exportAsText(
  context: RequestContext,
  format: ExportFormat,
  subject: ExportSubject,
): Promise<string> {
  const debate = await readForExport(context, format, subject);
  const budget = may(context.viewer, 'exportAll') ? new WorkBudget() : context.budget;
  let text = '';
  for (const piece of writeDebate(format, debate)) {
    text += piece;
    budget.spend(piece.length * STEPS.perCharacter);
    await budget.pause();
  }
  if (budget !== context.budget) context.budget.spendOnWrite(budget.steps);
  return text;
}
