import type { RequestContext } from '../../api/request-context.js';
import { byId, required } from '../../common/collections.js';
import type { GraphView } from '../../db/graph-view.js';
import type { StoredBelief, StoredDecision, StoredQuestion } from '../../debate/nodes.js';
import { type DebateReader, readerOf } from '../../debate/reader.js';
import { sliceOf } from '../../explain/service/explaining.js';
import { beliefReport } from '../core/belief-report.js';
import {
  type BeliefFindings,
  type QuestionFindings,
  type ReportedDecision,
  without,
} from '../core/findings.js';
import { presentMargin } from '../core/margins.js';
import { decisionReport, questionReport } from '../core/question-report.js';
import { selectFrom, selectOptions } from '../core/selection.js';

/** Nothing that is held is selected, because it counts in no score. So the page is the same for every viewer. */
async function findingsOn(
  reader: DebateReader,
  { budget, now }: GraphView,
  beliefs: readonly StoredBelief[],
): Promise<BeliefFindings[]> {
  const slices = [];
  for (const belief of beliefs)
    slices.push(
      await budget.runTimeSliced(
        sliceOf(belief.id, await reader.scoringInputsBeneath(belief)),
        'explainSteps',
      ),
    );
  const selections = await budget.runTimeSliced(selectFrom(slices, now), 'explainSteps');
  const quoted = await reader.talliedRecords(await reader.findMany(selections.flatMap(({ ids }) => ids)));
  const records = byId(quoted.map(({ record }) => record));
  return selections.map(({ findings }) => findings((id) => required(records, id)));
}

export async function findingsOnQuestion(
  reader: DebateReader,
  view: GraphView,
  question: StoredQuestion,
  chosenId: string | undefined,
): Promise<QuestionFindings> {
  const { ids, findings } = selectOptions(question, chosenId);
  const beliefs = await Promise.all(ids.map((id) => reader.getBelief(id)));
  return { ...findings, options: await findingsOn(reader, view, beliefs) };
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
  const findings = await findingsOn(readerOf(context), context.view, [belief]);
  return findings.map((each) => beliefReport(each, context.view.now)).join('');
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
