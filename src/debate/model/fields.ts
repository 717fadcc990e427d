// What each field of a statement allows. The API and the importers check by the same rules.

import { z } from 'zod';
import { badInput } from '../../common/errors.js';
import {
  flag,
  id,
  instant,
  label,
  list,
  numberFrom,
  object,
  oneOf,
  optional,
  textWithin,
} from '../../common/validation.js';
import { type Link, STANCES, type StatementKind } from './records.js';

const SOURCE_SCHEMES = ['https:', 'http:', 'ftp:', 'doi:', 'urn:'];

export const text = textWithin('textCharacters');
export const figure = numberFrom(0, 100);
export const stance = oneOf(STANCES);

export const conceptIds = list(id).transform((ids) => [...new Set(ids)]);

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

export const BELIEF_FIELDS = { prior: figure };

export const ARGUMENT_FIELDS = {
  coherence: figure,
  linkage: figure,
  importance: figure,
  // A fallacy is a flag: naming it twice does not count twice.
  fallacies: list(label).transform((names) => [...new Set(names)]),
  conditions: list(object({ text: label, validity: figure })),
  otherwiseValidity: figure,
  stakeholderImpacts: list(object({ stakeholder: label, magnitude: numberFrom(-10, 10) })),
};

type Optional<Shape extends Record<string, z.ZodType>> = {
  [Name in keyof Shape]: z.ZodOptional<z.ZodType<z.output<Shape[Name]> | undefined>>;
};

export function allOptional<Shape extends Record<string, z.ZodType>>(shape: Shape): Optional<Shape> {
  return Object.fromEntries(
    Object.entries(shape).map(([name, rule]) => [name, optional(rule)]),
  ) as Optional<Shape>;
}

export const evidenceInput = object(evidenceFields);

export const beliefInput = object({
  id: optional(id),
  text,
  title: optional(label),
  conceptIds: optional(conceptIds),
  ...allOptional(BELIEF_FIELDS),
});

export const argumentInput = object({
  id: optional(id),
  text,
  title: optional(label),
  conceptIds: optional(conceptIds),
  toId: id,
  stance,
  premise: optional(flag),
  ...allOptional(ARGUMENT_FIELDS),
  evidence: optional(list(evidenceInput)),
  receiptHash: optional(id),
  createdAt: optional(instant),
});

/** A field that is left out stays as it is. One that is null is there and undefined, and is cleared. */
export const statementChanges = object({
  text: text.optional(),
  title: optional(label),
  conceptIds: optional(conceptIds),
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
