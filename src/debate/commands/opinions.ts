import { authorize, may } from '../../access/permissions.js';
import { OPERATOR, type Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { badInput, PublicError } from '../../common/errors.js';
import { allOptional, id as anId, object, oneOf, optional, validate } from '../../common/validation.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { DebateEvent, Rating } from '../events.js';
import { figure } from '../model/fields.js';
import {
  ARGUMENT_FIGURES,
  EVIDENCE_REVIEWS,
  type RatedFigure,
  type RatingRecord,
  VOTE_DIRECTIONS,
  type VoteDirection,
} from '../model/records.js';
import { asArgument, readerIn } from '../reader.js';
import { applyEvent } from '../writer.js';
import { ownWorkError } from './rules.js';

interface Ballot {
  viewer: Viewer;
  id: string;
  direction?: VoteDirection;
}

const voteInput = object({ id: anId, direction: optional(oneOf(VOTE_DIRECTIONS)) });
const ratingInput = object({
  id: anId,
  ...allOptional({ coherence: figure, linkage: figure, importance: figure }),
});
const reviewInput = object({
  id: anId,
  review: optional(oneOf(EVIDENCE_REVIEWS)),
  quality: optional(figure),
});

export const RATED_FIGURES: RatedFigure[] = [...ARGUMENT_FIGURES, 'quality'];

export type RatedFigures = Partial<Record<RatedFigure, number>>;

/** The viewer's ratings for the figures that are there. One that is there and undefined is withdrawn. */
export function ratingsBy(viewer: Viewer, subjectId: string, figures: RatedFigures): Rating[] {
  const binding = may(viewer, 'moderate') || undefined;
  return RATED_FIGURES.filter((figure) => figure in figures).map((figure) => ({
    subjectId,
    personId: viewer.id,
    figure,
    value: figures[figure],
    binding,
  }));
}

/** What is left of an input once its figures have become ratings. */
export function withoutFigures<Input extends object>(input: Input): Omit<Input, RatedFigure> {
  const { coherence, linkage, importance, quality, ...rest } = input as Input & RatedFigures;
  return rest;
}

/** The record of something new, whose figures are its author's ratings. */
export function withFiguresAsRatings<Input extends RatedFigures>(
  viewer: Viewer,
  input: Input,
): Omit<Input, RatedFigure> & { authorId: string; ratings: RatingRecord[] } {
  const ratings = ratingsBy(viewer, '', input).flatMap(({ subjectId, value, ...rating }) =>
    value === undefined ? [] : { ...rating, value },
  );
  return { ...withoutFigures(input), authorId: viewer.id, ratings };
}

async function castVotes(tx: WriteTransaction, ballots: Ballot[]): Promise<(string | PublicError)[]> {
  // Each voter sees the graph in their own way. This brings all their arguments into memory by one query.
  await readerIn(tx, OPERATOR).findAll(ballots.map(({ id }) => id));
  const votes: DebateEvent<'votesCast'>['votes'] = [];
  const answers: (string | PublicError)[] = [];
  for (const { viewer, id, direction } of ballots) {
    const argument = asArgument(await readerIn(tx, viewer).find(id), id);
    const answer =
      argument instanceof PublicError
        ? argument
        : ((direction && ownWorkError(viewer, argument)) ?? argument.id);
    if (typeof answer === 'string') votes.push({ actor: viewer, argumentId: answer, direction });
    answers.push(answer);
  }
  await applyEvent(tx, { type: 'votesCast', votes });
  return answers;
}

/** With no direction, the vote is withdrawn. */
export function voteOnArgument(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'voteOnArgument');
  return context.writeBatched(castVotes, { viewer, ...validate(voteInput, unchecked) });
}

/** A figure that is left out stays as it is, and one that is null is withdrawn. */
export function rateArgument(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'rateArgument');
  const { id, ...figures } = validate(ratingInput, unchecked);
  if (Object.keys(figures).length === 0)
    throw badInput('coherence', 'or linkage or importance must be given, from 0 to 100 or null');
  return context.write(async (tx) => {
    const argument = await readerIn(tx, viewer).getArgument(id);
    const error = ownWorkError(viewer, argument);
    if (error) throw error;
    const ratings = ratingsBy(viewer, argument.id, figures);
    await applyEvent(tx, { type: 'opinionGiven', actor: viewer, argumentId: argument.id, ratings });
    return id;
  });
}

/** What is left out stays as it is, and what is null is withdrawn. With both left out, both are withdrawn. */
export function reviewEvidence(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'reviewEvidence');
  const { id, ...given } = validate(reviewInput, unchecked);
  const opinion = Object.keys(given).length > 0 ? given : { review: undefined, quality: undefined };
  return context.write(async (tx) => {
    const evidence = await readerIn(tx, viewer).getEvidence(id);
    const error = ownWorkError(viewer, evidence);
    if (error) throw error;
    await applyEvent(tx, {
      type: 'opinionGiven',
      actor: viewer,
      argumentId: evidence.argumentId,
      reviews: 'review' in opinion ? [{ subjectId: id, personId: viewer.id, review: opinion.review }] : [],
      ratings: ratingsBy(viewer, id, opinion),
    });
    return id;
  });
}
