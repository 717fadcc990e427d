import type { RequestContext } from '../../api/request-context.js';
import { byId, required } from '../../common/collections.js';
import type { GraphView } from '../../db/graph-view.js';
import type { StoredBelief, StoredDecision, StoredQuestion } from '../../debate/nodes.js';
import { type DebateReader, readerOf } from '../../debate/reader.js';
import { sliceOf } from '../../explain/service/explaining.js';
import {
  type BeliefFindings,
  type QuestionFindings,
  type ReportedDecision,
  without,
} from '../core/findings.js';
import { presentMargin } from '../core/margins.js';
import { beliefReport, decisionReport, questionReport } from '../core/report.js';
import { selectFrom, selectOptions } from '../core/selection.js';

/** Nothing that is held is selected, because it counts in no score. So the page is the same for every viewer. */
async function findingsOn(
  reader: DebateReader,
  { budget, now }: GraphView,
  belief: StoredBelief,
): Promise<BeliefFindings> {
  const slice = await budget.runTimeSliced(
    sliceOf(belief.id, await reader.scoringInputsBeneath(belief)),
    'explainSteps',
  );
  const { ids, findings } = await budget.runTimeSliced(selectFrom(slice, now), 'explainSteps');
  const quoted = await reader.talliedRecords(await reader.findMany(ids));
  const records = byId(quoted.map(({ record }) => record));
  return findings((id) => required(records, id));
}

export async function findingsOnQuestion(
  reader: DebateReader,
  view: GraphView,
  question: StoredQuestion,
  chosenId: string | undefined,
): Promise<QuestionFindings> {
  const { ids, findings } = selectOptions(question, chosenId);
  const options: BeliefFindings[] = [];
  for (const id of ids) options.push(await findingsOn(reader, view, await reader.getBelief(id)));
  return { ...findings, options };
}

/** The decision with its report. Only an export that says which statements are held may keep those in it. */
export async function withReport(
  reader: DebateReader,
  stored: StoredDecision,
  { keepsHeld = false } = {},
): Promise<ReportedDecision> {
  const [{ questionId, ...decision }, { content, heldIds, sealedIds }] = [
    stored,
    await reader.questions.reportOf(stored),
  ];
  const hiddenIds = new Set(keepsHeld ? sealedIds : [...sealedIds, ...heldIds]);
  return { ...decision, report: without(hiddenIds, JSON.parse(content) as QuestionFindings) };
}

export async function reportOnBelief(context: RequestContext, belief: StoredBelief): Promise<string> {
  return beliefReport(await findingsOn(readerOf(context), context.view, belief), context.view.now);
}

export async function reportOnQuestion(context: RequestContext, question: StoredQuestion): Promise<string> {
  const [reader, { latest, options }] = [readerOf(context), question];
  const standpoint = latest && {
    decision: await withReport(reader, latest),
    marginNow: presentMargin(options, latest),
  };
  const findings = await findingsOnQuestion(
    reader,
    context.view,
    question,
    latest?.chosenIsGone ? undefined : latest?.chosenId,
  );
  return questionReport(findings, standpoint, context.view.now);
}

export async function reportOfDecision(context: RequestContext, decision: StoredDecision): Promise<string> {
  return decisionReport(await withReport(readerOf(context), decision));
}
