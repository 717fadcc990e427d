// What a question in a file may carry.

import { atLine, badInput } from '../common/errors.js';
import { limitExceeded, LIMITS } from '../common/limits.js';
import {
  allOptional,
  fieldName,
  flag,
  id,
  instant,
  object,
  type Path,
  unboundedList,
} from '../common/validation.js';
import { text } from '../debate/model/fields.js';
import { distinctIds } from '../debate/model/inputs.js';
import { beliefIdsIn, type StatementRecord } from '../debate/model/records.js';
import { margin, questionFindings, type WholeQuestion } from '../decisions/core/findings.js';
import type { Draft } from './draft.js';

const decisionRule = object({
  id,
  ...allOptional({ chosenId: id, chosenIsGone: flag, byId: id }),
  rationale: text,
  at: instant,
  margin,
  report: questionFindings,
});

export const questionRule = object({
  id,
  text,
  optionIds: distinctIds.default([]),
  ...allOptional({ authorId: id, createdAt: instant, decisions: unboundedList(decisionRule) }),
});

/** Checks what the rule cannot see: that ids are unique, that options are beliefs of the file, and the dates. */
export function checkedQuestions(
  { questions = [], lineOf }: Pick<Draft, 'questions' | 'lineOf'>,
  statements: readonly StatementRecord[],
  now: Date,
): WholeQuestion[] {
  const beliefIds = beliefIdsIn(statements);
  const [questionIds, decisionIds] = [new Set<string>(), new Set<string>()];
  const refuse = (path: Path, problem: string): never => {
    throw atLine(lineOf?.(path), badInput(fieldName(path), problem));
  };
  const assertNew = (seen: Set<string>, given: string, ...path: Path): void => {
    if (seen.size === seen.add(given).size)
      refuse([...path, 'id'], `must be unique, but ${JSON.stringify(given)} is there twice`);
  };
  const assertPast = (date: Date | undefined, ...path: Path): void => {
    if (date && date > now) refuse(path, 'must not be in the future');
  };
  const assertBelief = (given: string, ...path: Path): void => {
    if (!beliefIds.has(given))
      refuse(path, `must name a belief of this file, but is ${JSON.stringify(given)}`);
  };
  for (const [index, question] of questions.entries()) {
    const place = ['questions', index];
    assertNew(questionIds, question.id, ...place);
    assertPast(question.createdAt, ...place, 'createdAt');
    if (question.optionIds.length > LIMITS.questionOptions)
      throw limitExceeded('questionOptions', "The number of a question's options");
    question.optionIds.forEach((optionId, at) => assertBelief(optionId, ...place, 'optionIds', at));
    for (const [at, decision] of (question.decisions ?? []).entries()) {
      assertNew(decisionIds, decision.id, ...place, 'decisions', at);
      assertPast(decision.at, ...place, 'decisions', at, 'at');
      if (decision.chosenId !== undefined && !decision.chosenIsGone)
        assertBelief(decision.chosenId, ...place, 'decisions', at, 'chosenId');
    }
  }
  return questions;
}
