import { z } from 'zod';
import { atLine, badInput, type PublicError } from '../../common/errors.js';
import {
  compiled,
  flag,
  id,
  label,
  object,
  oneOf,
  optional,
  unboundedList,
} from '../../common/validation.js';
import { conceptInput } from '../../concepts/core/records.js';
import { assertPremiseFits, stance } from '../../debate/model/inputs.js';
import {
  beliefIdsIn,
  flagsOf,
  type LinkRecord,
  STATEMENT_KINDS,
  type StatementKind,
} from '../../debate/model/records.js';
import type { Draft } from '../draft.js';
import { checkJson, type JsonSource } from '../json-source.js';
import { questionRule } from '../question-rules.js';

export const FORMAT_NAME = 'reasongraph';
export const FORMAT_VERSION = 1;

const flags = { premise: optional(flag), unconfirmed: optional(flag) };

const placement = {
  id,
  kind: oneOf(STATEMENT_KINDS),
  toId: optional(id),
  stance: optional(stance),
  ...flags,
};

/** A statement may name its target itself. This checks a statement and gives only that link, to spare a copy of each. */
const inlineLink = object(placement)
  .refine(
    ({ toId, stance }) => (toId === undefined) === (stance === undefined),
    'must have both toId and stance, or neither',
  )
  .refine(
    ({ toId, premise, unconfirmed }) => toId !== undefined || !(premise === true || unconfirmed === true),
    'must have toId and stance, since premise and unconfirmed describe a link',
  )
  .transform(({ id, toId, stance, premise, unconfirmed }): LinkRecord | undefined =>
    toId && stance ? { fromId: id, toId, stance, ...flagsOf({ premise, unconfirmed }) } : undefined,
  );

const version = z.literal(FORMAT_VERSION, {
  error: ({ input }) =>
    typeof input === 'number' && input > FORMAT_VERSION
      ? `is ${input}, and this Reasongraph reads up to ${FORMAT_VERSION}: upgrade it`
      : `must be ${FORMAT_VERSION}`,
});

const file = object({
  format: oneOf([FORMAT_NAME]),
  version,
  statements: unboundedList(compiled(inlineLink)),
  links: optional(
    unboundedList(compiled(object({ fromId: id, toId: id, stance, ...flags, authorId: optional(id) }))),
  ),
  questions: optional(unboundedList(questionRule)),
  people: optional(unboundedList(object({ id, name: optional(label) }))),
  concepts: optional(unboundedList(conceptInput.extend({ id }))),
});

export function isReasongraph({ format, statements }: Record<string, unknown>): boolean {
  return format === FORMAT_NAME || Array.isArray(statements);
}

export function readReasongraph(source: JsonSource): Draft {
  const { statements: inlineLinks, links = [], questions, people, concepts } = checkJson(file, source);
  const { statements } = source.value as { statements: { id: string; kind: StatementKind }[] };
  const ids = new Set<string>();
  const beliefIds = beliefIdsIn(statements);
  const checkPremise = (link: LinkRecord, list: string, index: number): void => {
    try {
      assertPremiseFits(link, beliefIds.has(link.toId) ? 'BELIEF' : undefined, `${list}[${index}].premise`);
    } catch (error) {
      throw atLine(source.lineOf([list, index, 'premise']), error as PublicError);
    }
  };
  statements.forEach(({ id }, index) => {
    if (ids.has(id)) {
      const repeated = badInput(
        `statements[${index}].id`,
        `must be unique, but ${JSON.stringify(id)} is there twice`,
      );
      throw atLine(source.lineOf(['statements', index, 'id']), repeated);
    }
    ids.add(id);
    const link = inlineLinks[index];
    if (link) checkPremise(link, 'statements', index);
  });
  links.forEach((link, index) => checkPremise(link, 'links', index));
  const stray = links.findIndex(({ fromId }) => !ids.has(fromId));
  if (stray >= 0) {
    const problem = `must name a statement of this file, but is ${JSON.stringify(links[stray]?.fromId)}`;
    throw atLine(source.lineOf(['links', stray, 'fromId']), badInput(`links[${stray}].fromId`, problem));
  }
  return {
    statements: statements.map((fields) => ({ id: fields.id, fields })),
    structuralFields: placement,
    links: links.concat(inlineLinks.filter((link) => link !== undefined)),
    questions,
    people,
    concepts,
    notes: [],
    lineOf: source.lineOf,
  };
}
