import { authorize } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { badInput, PublicError } from '../../common/errors.js';
import { id as anId, object, oneOf, optional, validate } from '../../common/validation.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { saveActors } from '../../people/store/people.js';
import { allOptional, figure } from '../model/fields.js';
import { EVIDENCE_REVIEWS, type VoteDirection } from '../model/records.js';
import { recallStatements } from '../store/neighbourhoods.js';
import { saveRatings, saveReviews, saveVotes, voteChanges } from '../store/opinions.js';
import { asArgument, existingArgument, existingEvidence, ifVisible } from './lookups.js';
import { refusalOfOwnWork } from './ownership.js';
import { ratingsBy } from './ratings.js';

interface Ballot {
  viewer: Viewer;
  id: string;
  direction?: VoteDirection;
}

const ratingInput = object({
  id: anId,
  ...allOptional({ coherence: figure, linkage: figure, importance: figure }),
});
const reviewInput = object({
  id: anId,
  review: optional(oneOf(EVIDENCE_REVIEWS)),
  quality: optional(figure),
});

/** Votes are the commonest write, so all that wait are stored by one query. */
async function castVotes(tx: WriteTransaction, ballots: Ballot[]): Promise<(string | PublicError)[]> {
  const statements = await recallStatements(tx, [...new Set(ballots.map(({ id }) => id))]);
  const answers = ballots.map(({ viewer, id, direction }) => {
    const argument = asArgument(ifVisible(viewer, statements.get(id)), id);
    if (argument instanceof PublicError) return argument;
    return (direction && refusalOfOwnWork(viewer, argument)) ?? argument.id;
  });
  const accepted = ballots.flatMap((ballot, index) => {
    const id = answers[index];
    return typeof id === 'string' ? { ...ballot, id } : [];
  });
  const lastOfEach = new Map(
    accepted.map((ballot) => [JSON.stringify([ballot.viewer.id, ballot.id]), ballot]),
  );
  const votes = [...lastOfEach.values()].map(({ viewer, id, direction }) => ({
    subjectId: id,
    personId: viewer.id,
    direction,
  }));
  // A transaction's queries run in the order in which they are sent.
  const [, changes] = await Promise.all([
    saveActors(tx, ...accepted.map(({ viewer }) => viewer)),
    saveVotes(tx, votes),
  ]);
  voteChanges.post(tx, changes);
  // An expert's vote has all counted anew: here for the old one, and when it is stamped for the new one.
  tx.touch(changes.filter(({ wasExpertise }) => wasExpertise).map(({ argumentId }) => argumentId));
  return answers;
}

/** With no direction, the vote is withdrawn. */
export function voteOnArgument(
  context: RequestContext,
  id: string,
  direction?: VoteDirection,
): Promise<string> {
  const viewer = authorize(context.viewer, 'voteOnArgument');
  return context.writeBatched(castVotes, { viewer, id: validate(anId, id, 'id'), direction });
}

/** A figure that is left out stays as it is, and one that is null is withdrawn. */
export function rateArgument(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'rateArgument');
  const { id, ...figures } = validate(ratingInput, unchecked);
  if (Object.keys(figures).length === 0)
    throw badInput('coherence', 'or linkage or importance must be given, from 0 to 100 or null');
  return context.write(async (tx) => {
    const argument = await existingArgument(tx, viewer, id);
    const refusal = refusalOfOwnWork(viewer, argument);
    if (refusal) throw refusal;
    await saveActors(tx, viewer);
    await saveRatings(tx, ratingsBy(viewer, argument.id, figures));
    tx.touch([argument.id]);
    return id;
  });
}

/** What is left out stays as it is, and what is null is withdrawn. With both left out, both are withdrawn. */
export function reviewEvidence(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'reviewEvidence');
  const { id, ...given } = validate(reviewInput, unchecked);
  const opinion = Object.keys(given).length > 0 ? given : { review: undefined, quality: undefined };
  return context.write(async (tx) => {
    const evidence = await existingEvidence(tx, viewer, id);
    const refusal = refusalOfOwnWork(viewer, evidence);
    if (refusal) throw refusal;
    await saveActors(tx, viewer);
    if ('review' in opinion)
      await saveReviews(tx, [{ subjectId: id, personId: viewer.id, review: opinion.review }]);
    await saveRatings(tx, ratingsBy(viewer, id, opinion));
    tx.touch([evidence.argumentId]);
    return id;
  });
}
