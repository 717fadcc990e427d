import type { Debate } from '../debate/model/records.js';
import { linksWithout } from '../debate/model/topology.js';
import { type WholeQuestion, without } from '../decisions/core/findings.js';

/** Only JSON can say that a statement is held, so the other formats leave it out. */
export function withoutHeld<Given extends Debate & { questions: WholeQuestion[] }>(debate: Given): Given {
  const { statements, links, questions } = debate;
  const heldIds = new Set(statements.filter(({ held }) => held).map(({ id }) => id));
  return {
    ...debate,
    statements: statements.filter(({ id }) => !heldIds.has(id)),
    links: linksWithout(heldIds, links),
    questions: questions.map((question) => ({
      ...question,
      optionIds: question.optionIds.filter((id) => !heldIds.has(id)),
      decisions: question.decisions?.map((decision) => ({
        ...decision,
        report: without(heldIds, decision.report),
      })),
    })),
  };
}
