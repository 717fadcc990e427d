// What a report says, as data. A decision keeps this and not the page, so that a statement which is held later can be
// left out each time that the page is written. It names no person. JSON exports carry it, and so it has rules.

import type { z } from 'zod';
import { allOptional, flag, id, label, list, numberFrom, object, optional } from '../../common/validation.js';
import { figure, text } from '../../debate/model/fields.js';
import { evidenceFields } from '../../debate/model/inputs.js';
import type { DecisionRecord, QuestionRecord } from '../../debate/model/questions.js';

const count = numberFrom(0, Number.MAX_SAFE_INTEGER);
export const margin = numberFrom(-100, 100);

const quote = object({ id, text: label, title: optional(label) });

/** A belief that serves as a reason has no votes. */
const reason = quote.extend({
  votes: optional(object({ up: count, down: count })),
  sources: list(object({ title: label, url: evidenceFields.url })),
  sourceCount: count,
});

const side = object({ main: list(reason), count });

const beliefFindings = quote.extend({
  standing: figure,
  votes: count,
  pro: side,
  con: side,
  /** Its own, and those of the other options that bear on it too. Left out where cycles are too large to work them out. */
  cruxes: optional(list(quote.extend({ ifFalse: figure, ifTrue: figure }))),
  /** The `target` of one is left out if it is the belief itself. */
  unanswered: object({ main: list(reason.extend({ target: optional(quote) })), count }),
});

export const questionFindings = object({
  text,
  optionCount: count,
  hasVotes: flag,
  ...allOptional({ leader: object({ id, margin }), chosenId: id }),
  /** The highest standing first. */
  options: list(beliefFindings),
});

export type Quote = z.output<typeof quote>;
export type ReasonFindings = z.output<typeof reason>;
export type BeliefFindings = z.output<typeof beliefFindings>;
export type QuestionFindings = z.output<typeof questionFindings>;

/** The first few of `count`. */
export interface Listed<Item> {
  main: Item[];
  count: number;
}

export interface ReportedDecision extends DecisionRecord {
  report: QuestionFindings;
}

/** A question as a file has it. */
export interface WholeQuestion extends QuestionRecord {
  optionIds: string[];
  /** The earliest first. */
  decisions?: ReportedDecision[];
}

export function peopleInQuestions(questions: readonly WholeQuestion[]): string[] {
  return questions
    .flatMap(({ authorId, decisions = [] }) => [authorId, ...decisions.map(({ byId }) => byId)])
    .filter((each) => each !== undefined);
}

export function quotedIdsIn({ options }: QuestionFindings): string[] {
  const quotes = options.flatMap((option): Quote[] => [
    option,
    ...option.pro.main,
    ...option.con.main,
    ...(option.cruxes ?? []),
    ...option.unanswered.main.flatMap((objection) => [objection, objection.target ?? option]),
  ]);
  return [...new Set(quotes.map((each) => each.id))];
}

/** An option goes with all that is said of it, since its reasons would give it away. Counts stay, as they were true then. */
export function without(
  hidden: ReadonlySet<string | undefined>,
  findings: QuestionFindings,
): QuestionFindings {
  const isShown = (each: { id: string; target?: Quote }): boolean =>
    !hidden.has(each.id) && !hidden.has(each.target?.id);
  const shown = <Item extends Quote>({ main, count }: Listed<Item>): Listed<Item> => ({
    main: main.filter(isShown),
    count,
  });
  const options = findings.options.filter(isShown).map((option) => ({
    ...option,
    pro: shown(option.pro),
    con: shown(option.con),
    cruxes: option.cruxes?.filter(isShown),
    unanswered: shown(option.unanswered),
  }));
  return { ...findings, options };
}
