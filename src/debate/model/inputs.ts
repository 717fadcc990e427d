// What the API takes as input. The importers check by the same rules.

import type { z } from 'zod';
import { badInput } from '../../common/errors.js';
import {
  allOptional,
  flag,
  id,
  instant,
  label,
  list,
  object,
  oneOf,
  optional,
} from '../../common/validation.js';
import { ARGUMENT_FIELDS, BELIEF_FIELDS, figure, text } from './fields.js';
import { type Link, STANCES, type StatementKind } from './records.js';

const SOURCE_SCHEMES = ['https:', 'http:', 'ftp:', 'doi:', 'urn:'];

export const stance = oneOf(STANCES);

export const distinctIds = list(id).transform((ids) => [...new Set(ids)]);

export function isSourceUrl(url: string): boolean {
  return !/\s/.test(url) && URL.canParse(url) && SOURCE_SCHEMES.includes(new URL(url).protocol);
}

export const evidenceFields = {
  id: optional(id),
  title: label,
  url: optional(
    label.refine(isSourceUrl, `must be an address that begins with ${SOURCE_SCHEMES.join(' or ')}`),
  ),
  quality: optional(figure),
  publishedAt: optional(instant),
};

export const evidenceInput = object(evidenceFields);

export const beliefInput = object({
  id: optional(id),
  text,
  title: optional(label),
  conceptIds: optional(distinctIds),
  ...allOptional(BELIEF_FIELDS),
  questionId: optional(id),
});

export const argumentInput = object({
  id: optional(id),
  text,
  title: optional(label),
  conceptIds: optional(distinctIds),
  toId: id,
  stance,
  premise: optional(flag),
  ...allOptional(ARGUMENT_FIELDS),
  evidence: optional(list(evidenceInput)),
  receiptHash: optional(id),
  judge: optional(flag),
  propose: optional(flag),
  createdAt: optional(instant),
});

/** A field that is left out stays as it is. One that is null is there and undefined, and is cleared. */
export const statementChanges = object({
  text: text.optional(),
  title: optional(label),
  conceptIds: optional(distinctIds),
  ...allOptional({ ...BELIEF_FIELDS, ...ARGUMENT_FIELDS }),
});

export type EvidenceInput = z.output<typeof evidenceInput>;
export type ArgumentInput = z.output<typeof argumentInput>;
export type StatementChanges = z.output<typeof statementChanges>;

export function assertFieldsOfKind(kind: StatementKind, changes: StatementChanges, path: string): void {
  const [others, owner] = kind === 'BELIEF' ? [ARGUMENT_FIELDS, 'an argument'] : [BELIEF_FIELDS, 'a belief'];
  const misplaced = Object.entries<unknown>(changes).find(
    ([field, value]) => field in others && value !== undefined,
  );
  if (misplaced) throw badInput(`${path}.${misplaced[0]}`, `is allowed only on ${owner}`);
}

/** A premise supports an argument. `field` names the flag, for the error. */
export function assertPremiseFits(
  { premise, stance }: Pick<Link, 'premise' | 'stance'>,
  targetKind: StatementKind | undefined,
  field: string,
): void {
  if (premise && stance !== 'SUPPORTS') throw badInput(field, 'is allowed only with the stance SUPPORTS');
  if (premise && targetKind === 'BELIEF')
    throw badInput(field, 'is allowed only on a link to an argument, but this one leads to a belief');
}
