// Each command returns the id of what it wrote.

import { randomUUID } from 'node:crypto';
import { authorize, forbidden } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { digest, isRepeat } from '../../common/digest.js';
import { badInput, notFound } from '../../common/errors.js';
import type { Page, PageRequest } from '../../common/paging.js';
import { id as anId, object, optional, validate } from '../../common/validation.js';
import { assertMayRewordQuestion, assertRoomForOptions, mayDecide } from '../../debate/commands/rules.js';
import { text as aText } from '../../debate/model/fields.js';
import { distinctIds } from '../../debate/model/inputs.js';
import type { StoredQuestion, StoredReport } from '../../debate/nodes.js';
import { type DebateReader, readerIn, readerOf } from '../../debate/reader.js';
import { applyEvent } from '../../debate/writer.js';
import { type QuestionFindings, quotedIdsIn } from '../core/findings.js';
import { marginOf, type QuestionState, stateOf } from '../core/margins.js';
import { findingsOnQuestion } from './reporting.js';

const newQuestion = object({ id: optional(anId), text: aText, optionIds: optional(distinctIds) });
const questionChanges = object({ id: anId, text: optional(aText), optionIds: optional(distinctIds) });
const newDecision = object({ questionId: anId, chosenId: optional(anId), rationale: aText });

export function questionPage(
  context: RequestContext,
  { state, ...page }: PageRequest & { state?: QuestionState | null },
): Promise<Page<StoredQuestion>> {
  const isDecided = state ? state !== 'OPEN' : undefined;
  const isWanted = isDecided ? (question: StoredQuestion) => stateOf(question) === state : undefined;
  return readerOf(context).questions.page({ ...page, isDecided, isWanted });
}

/** The ids that the beliefs have now, each once. */
async function beliefIdsOf(reader: DebateReader, givenIds: readonly string[]): Promise<Set<string>> {
  const found = await reader.findAll(givenIds);
  const ids = givenIds.map((id, index) => {
    const statement = found.get(id);
    if (!statement) throw notFound('belief', id);
    if (statement.kind !== 'BELIEF')
      throw badInput(`optionIds[${index}]`, 'must name a belief, but names an argument');
    return statement.id;
  });
  return new Set(ids);
}

async function ownQuestion(
  reader: DebateReader,
  viewer: Viewer,
  id: string,
  action: string,
): Promise<StoredQuestion> {
  const question = await reader.questions.get(id);
  if (!mayDecide(viewer, question))
    throw forbidden(`Only its author or a moderator may ${action} a question.`);
  return question;
}

export function createQuestion(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'createDebateQuestion');
  const { id = randomUUID(), text, optionIds = [] } = validate(newQuestion, unchecked);
  const inputDigest = digest([text, optionIds]);
  return context.write(async (tx) => {
    const reader = readerIn(tx, viewer);
    if (isRepeat(id, await reader.questions.find(id), inputDigest)) return id;
    const addedIds = [...(await beliefIdsOf(reader, optionIds))];
    const change = {
      record: { id, text, authorId: viewer.id },
      origin: { inputDigest },
      addedIds,
      removedIds: [],
    };
    await applyEvent(tx, { type: 'questionsSaved', actor: viewer, changes: [change] });
    return id;
  });
}

/** A held option that the viewer cannot see stays, whatever they list. */
export function updateQuestion(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'updateDebateQuestion');
  const { id, text, optionIds } = validate(questionChanges, unchecked);
  return context.write(async (tx) => {
    const reader = readerIn(tx, viewer);
    const before = await ownQuestion(reader, viewer, id, 'change');
    const record = { id, text: text ?? before.text };
    if (record.text !== before.text) assertMayRewordQuestion(viewer, before);
    const present = new Set(before.options.map((option) => option.id));
    const wanted = optionIds ? await beliefIdsOf(reader, optionIds) : present;
    const addedIds = [...wanted].filter((each) => !present.has(each));
    const change = { before, record, addedIds, removedIds: [...present].filter((each) => !wanted.has(each)) };
    assertRoomForOptions(change);
    await applyEvent(tx, { type: 'questionsSaved', actor: viewer, changes: [change] });
    return id;
  });
}

/** Its decisions go with it, and its options stay as beliefs. */
export function deleteQuestion(context: RequestContext, id: string): Promise<string> {
  const viewer = authorize(context.viewer, 'deleteDebateQuestion');
  validate(anId, id, 'id');
  return context.write(async (tx) => {
    const question = await ownQuestion(readerIn(tx, viewer), viewer, id, 'delete');
    assertMayRewordQuestion(viewer, question);
    await applyEvent(tx, { type: 'questionsDeleted', actor: viewer, questions: [question] });
    return id;
  });
}

export function toStoredReport(findings: QuestionFindings): StoredReport {
  return { content: JSON.stringify(findings), quotedIds: quotedIdsIn(findings) };
}

/** It has a transaction to itself, since in a shared one the scores would not yet reflect the writes before it. */
export function recordDecision(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'recordDecision');
  const { questionId, chosenId: givenId, rationale } = validate(newDecision, unchecked);
  const id = randomUUID();
  return context.writeExclusive(async (tx) => {
    const reader = readerIn(tx, viewer);
    const question = await ownQuestion(reader, viewer, questionId, 'decide');
    const { options } = question;
    const chosenId = givenId === undefined ? undefined : (await reader.get(givenId)).id;
    const chosen = options.find((option) => option.id === chosenId);
    if (chosenId !== undefined && !chosen)
      throw badInput('chosenId', "must name one of the question's options");
    if (chosen?.held) throw badInput('chosenId', 'must name an option that is not held');
    const report = toStoredReport(await findingsOnQuestion(reader, tx, question, chosenId));
    const decision = {
      id,
      questionId,
      chosenId,
      rationale,
      byId: viewer.id,
      at: tx.now,
      margin: marginOf(options, chosen),
      report,
    };
    const optionIds = options.map((option) => option.id);
    await applyEvent(tx, { type: 'decisionsRecorded', actor: viewer, decisions: [decision], optionIds });
    return id;
  });
}
