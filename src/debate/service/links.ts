import { isDeepStrictEqual } from 'node:util';
import { authorize, may } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { badInput, PublicError } from '../../common/errors.js';
import { flag, id, object, optional, validate } from '../../common/validation.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { saveActors } from '../../people/store/people.js';
import { assertPremiseFits, stance } from '../model/fields.js';
import { flagsOf, type Link, type LinkRecord } from '../model/records.js';
import { logChanges } from '../store/changes.js';
import { moves } from '../store/deeds.js';
import { createLinks, deleteLinks, linksFrom, type StoredLink } from '../store/links.js';
import type { StoredStatement } from '../store/nodes.js';
import { assertNoCopy } from './copies.js';
import { existingStatement } from './lookups.js';
import { requireOwnLink, requireSayInPremises } from './ownership.js';
import { strandedWithout } from './stranding.js';

type Ends = Pick<Link, 'fromId' | 'toId'>;

interface Place {
  from: StoredStatement;
  to: StoredStatement;
  link?: StoredLink;
}

const ends = object({ fromId: id, toId: id });
const linkInput = ends.extend({ stance, premise: optional(flag) });

async function placeOf(tx: WriteTransaction, viewer: Viewer, given: Ends): Promise<Place> {
  const from = await existingStatement(tx, viewer, given.fromId);
  const to = await existingStatement(tx, viewer, given.toId);
  return { from, to, link: (await linksFrom(tx, [from.id])).find((link) => link.toId === to.id) };
}

/** A link as the log has it, which names no person. */
function loggedAs(link: Link | undefined): Link | undefined {
  return link && { fromId: link.fromId, toId: link.toId, stance: link.stance, ...flagsOf(link) };
}

/** Puts a link, or none, in the place of what is there. */
async function relink(
  tx: WriteTransaction,
  viewer: Viewer,
  { from, to, link }: Place,
  wanted?: LinkRecord,
): Promise<void> {
  const [before, after] = [loggedAs(link), loggedAs(wanted)];
  await saveActors(tx, viewer);
  if (before) await deleteLinks(tx, [before]);
  if (wanted) await createLinks(tx, [wanted]);
  await logChanges(tx, viewer, [
    { kind: after ? 'LINKED' : 'UNLINKED', statementId: from.id, placeIds: [from.id, to.id], before, after },
  ]);
  tx.touch(from.held ? [from.id] : [from.id, to.id]);
  if (before?.stance !== after?.stance) moves.post(tx, [{ personId: viewer.id, statementId: from.id }]);
}

/** The link that a request leaves in a place. */
function linkAfter(viewer: Viewer, { from, to, link }: Place, given: Link): LinkRecord {
  const isModerator = may(viewer, 'moderate');
  const isMadeAgain = link?.stance === given.stance;
  return {
    fromId: from.id,
    toId: to.id,
    stance: given.stance,
    // A premise that is turned into an objection is no longer a premise.
    premise: given.premise ?? (isMadeAgain && link.premise),
    // Turning a link keeps its state, and a moderator who makes it again confirms it.
    unconfirmed: link ? link.unconfirmed && !(isModerator && isMadeAgain) : !isModerator,
    authorId: isMadeAgain ? link.authorId : viewer.id,
  };
}

/** There is one link at most from one statement to another, so linking them again changes that link. */
export function linkStatements(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'linkStatements');
  const given = validate(linkInput, unchecked);
  return context.write(async (tx) => {
    const place = await placeOf(tx, viewer, given);
    const { from, to, link } = place;
    if (from.id === to.id) throw badInput('toId', 'must differ from fromId: nothing bears on itself');
    const wanted = linkAfter(viewer, place, given);
    assertPremiseFits(wanted, to.kind, 'premise');
    if (isDeepStrictEqual(loggedAs(link), loggedAs(wanted))) return given.toId;
    if (Boolean(link?.premise) !== Boolean(wanted.premise)) await requireSayInPremises(tx, viewer, to);
    if (link) await requireOwnLink(tx, viewer, link);
    else await assertNoCopy(tx, viewer, from, [to.id]);
    await relink(tx, viewer, place, wanted);
    return given.toId;
  });
}

export function unlinkStatements(context: RequestContext, { fromId, toId }: Ends): Promise<string> {
  const viewer = authorize(context.viewer, 'unlinkStatements');
  validate(ends, { fromId, toId });
  return context.write(async (tx) => {
    const place = await placeOf(tx, viewer, { fromId, toId });
    const { link } = place;
    const [from, to] = [JSON.stringify(fromId), JSON.stringify(toId)];
    if (!link) throw new PublicError('NOT_FOUND', `There is no link from ${from} to ${to}.`);
    await requireOwnLink(tx, viewer, link);
    if (link.premise) await requireSayInPremises(tx, viewer, place.to);
    const isGone = (each: Link): boolean => each.fromId === link.fromId && each.toId === link.toId;
    if ((await strandedWithout(tx, [link.fromId], isGone)).orphaned.length > 0) {
      const remedy = 'Link it elsewhere first, or delete it.';
      throw new PublicError(
        'CONFLICT',
        `Without this link the argument ${from} would reach no belief. ${remedy}`,
      );
    }
    await relink(tx, viewer, place);
    return toId;
  });
}
