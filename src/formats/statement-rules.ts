// What a statement in a file may carry: the fields of the API's inputs, and what people have said of it.

import type { z } from 'zod';
import {
  allOptional,
  compiled,
  flag,
  id,
  instant,
  object,
  oneOf,
  optional,
  unboundedList,
} from '../common/validation.js';
import {
  ARGUMENT_FIELDS,
  AUTHORSHIP_FIELDS,
  BELIEF_FIELDS,
  COMMON_FIELDS,
  expertise,
  figure,
  text,
} from '../debate/model/fields.js';
import { distinctIds, evidenceFields } from '../debate/model/inputs.js';
import {
  ARGUMENT_FIGURES,
  EVIDENCE_REVIEWS,
  type RatedFigure,
  type RatingRecord,
  STATEMENT_KINDS,
  VOTE_DIRECTIONS,
} from '../debate/model/records.js';

function isUnique(keys: string[]): boolean {
  return new Set(keys).size === keys.length;
}

function onePerPerson<Opinion extends { personId: string }>(
  opinion: z.ZodType<Opinion>,
): z.ZodType<Opinion[]> {
  return unboundedList(opinion).refine(
    (opinions) => isUnique(opinions.map(({ personId }) => personId)),
    'must name each person once at most',
  );
}

function ratingsOf(figures: readonly RatedFigure[]): z.ZodType<RatingRecord[]> {
  return unboundedList(
    object({ personId: id, figure: oneOf(figures), value: figure, binding: optional(flag) }),
  )
    .refine(
      (ratings) => isUnique(ratings.map((rating) => `${rating.figure} ${rating.personId}`)),
      'must name each person once at most for a figure',
    )
    .refine(
      (ratings) => isUnique(ratings.filter(({ binding }) => binding).map((rating) => rating.figure)),
      'must have one binding rating at most for a figure',
    );
}

export const evidenceRule = object({
  ...evidenceFields,
  ...allOptional({
    authorId: id,
    reviews: onePerPerson(object({ personId: id, review: oneOf(EVIDENCE_REVIEWS) })),
    ratings: ratingsOf(['quality']),
  }),
});

const vote = object({
  personId: id,
  direction: oneOf(VOTE_DIRECTIONS),
  ...allOptional({ expertise, castAt: instant }),
});

export const FIELDS_OF_KIND = {
  BELIEF: BELIEF_FIELDS,
  ARGUMENT: {
    ...ARGUMENT_FIELDS,
    ...AUTHORSHIP_FIELDS,
    evidence: unboundedList(evidenceRule),
    votes: onePerPerson(vote),
    ratings: ratingsOf(ARGUMENT_FIGURES),
  },
};

const { title, createdAt, ...otherCommonFields } = COMMON_FIELDS;

export const statementRule = compiled(
  object({
    text,
    ...allOptional({
      kind: oneOf(STATEMENT_KINDS),
      // Fingerprints of stored imports depend on this order.
      title,
      authorId: id,
      createdAt,
      conceptIds: distinctIds,
      ...otherCommonFields,
      ...FIELDS_OF_KIND.BELIEF,
      ...FIELDS_OF_KIND.ARGUMENT,
    }),
  }),
);

/** What scored output adds. Reading it back ignores these. */
export const SCORE_FIELDS = new Set([
  'standing',
  'verdict',
  'backers',
  'repeated',
  'strength',
  'circular',
  'converged',
  'conclusionScore',
  'interpretation',
  'breakdown',
  'cruxes',
  'attribution',
  'reasonRank',
  'factors',
  'weightedScore',
  'lifecycle',
  'health',
  'credibility',
  'verified',
  'disputed',
]);
