import { byId, groupBy, required } from '../../common/collections.js';
import { finish } from '../../common/steps.js';
import type { Option } from '../../debate/model/questions.js';
import { beliefReport } from '../../decisions/core/belief-report.js';
import type { BeliefFindings, WholeQuestion } from '../../decisions/core/findings.js';
import { presentMargin } from '../../decisions/core/margins.js';
import { questionReport } from '../../decisions/core/question-report.js';
import { selectFrom, selectOptions } from '../../decisions/core/selection.js';
import { slicesIn } from '../../explain/core/slice.js';
import { votesOn } from '../../explain/core/verdict.js';
import type { ScoredDebate } from '../reasongraph/write.js';

/** A report on each question, and then on each other belief. Nothing in the debate may be held. */
export function* writeMarkdown({
  statements,
  links,
  questions,
  reportedIds,
  scores,
  now,
}: ScoredDebate): Generator<string> {
  const records = byId(statements);
  const nodes = byId(statements.map(({ id }) => ({ id, intrinsic: required(scores, id).figures })));
  const [sliceOf, linksTo] = [slicesIn(nodes, links), groupBy(links, ({ toId }) => toId)];

  const findingsOn = (beliefIds: string[]): BeliefFindings[] =>
    finish(selectFrom(beliefIds.map(sliceOf), now)).map(({ findings }) =>
      findings((id) => required(records, id)),
    );
  const optionOf = (id: string): Option => ({
    id,
    standing: required(nodes, id).intrinsic.standing,
    hasVotes: (linksTo.get(id) ?? []).some(({ fromId }) => votesOn(required(nodes, fromId).intrinsic) > 0),
  });
  function reportOn({ text, optionIds, decisions }: WholeQuestion): string {
    const [options, decision] = [optionIds.map(optionOf), decisions?.at(-1)];
    const { ids, findings } = selectOptions(
      { text, options },
      decision?.chosenIsGone ? undefined : decision?.chosenId,
    );
    const standpoint = decision && { decision, marginNow: presentMargin(options, decision) };
    return questionReport({ ...findings, options: findingsOn(ids) }, standpoint, now);
  }

  const optionIds = new Set(questions.flatMap((question) => question.optionIds));
  const beliefIds =
    reportedIds ??
    statements.filter(({ id, kind }) => kind === 'BELIEF' && !optionIds.has(id)).map(({ id }) => id);
  for (const [place, question] of questions.entries()) yield `${place > 0 ? '\n' : ''}${reportOn(question)}`;
  for (const [place, id] of beliefIds.entries())
    for (const findings of findingsOn([id]))
      yield `${questions.length + place > 0 ? '\n' : ''}${beliefReport(findings, now)}`;
}
