import { isDeepStrictEqual } from 'node:util';
import { authorize, may } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { badInput, PublicError } from '../../common/errors.js';
import { flag, id, object, optional, validate } from '../../common/validation.js';
import { assertPremiseFits, stance } from '../model/inputs.js';
import { bareLink, type Link, type LinkRecord } from '../model/records.js';
import type { StoredLink, StoredStatement } from '../nodes.js';
import { type DebateReader, readerIn } from '../reader.js';
import { applyEvent } from '../writer.js';
import { assertMayChangePremises, assertNoCopy, assertOwnLink } from './rules.js';

interface Place {
  from: StoredStatement;
  to: StoredStatement;
  link?: StoredLink;
}

const ends = object({ fromId: id, toId: id });
const linkInput = ends.extend({ stance, premise: optional(flag) });

async function placeOf(
  reader: DebateReader,
  { fromId, toId }: Pick<Link, 'fromId' | 'toId'>,
): Promise<Place> {
  const [from, to] = [await reader.get(fromId), await reader.get(toId)];
  return { from, to, link: await reader.linkBetween(from, to) };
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
    const reader = readerIn(tx, viewer);
    const place = await placeOf(reader, given);
    const { from, to, link } = place;
    if (from.id === to.id) throw badInput('toId', 'must differ from fromId: nothing bears on itself');
    const after = linkAfter(viewer, place, given);
    assertPremiseFits(after, to.kind, 'premise');
    if (link && isDeepStrictEqual(bareLink(link), bareLink(after))) return given.toId;
    if (Boolean(link?.premise) !== Boolean(after.premise)) await assertMayChangePremises(reader, viewer, to);
    if (link) await assertOwnLink(reader, viewer, link, from);
    else await assertNoCopy(reader, from, await reader.reasonTexts([to]));
    await applyEvent(tx, { type: 'linkChanged', actor: viewer, from, toId: to.id, before: link, after });
    return given.toId;
  });
}

export function unlinkStatements(context: RequestContext, unchecked: unknown): Promise<string> {
  const viewer = authorize(context.viewer, 'unlinkStatements');
  const given = validate(ends, unchecked);
  const [fromName, toName] = [JSON.stringify(given.fromId), JSON.stringify(given.toId)];
  return context.write(async (tx) => {
    const reader = readerIn(tx, viewer);
    const { from, to, link } = await placeOf(reader, given);
    if (!link) throw new PublicError('NOT_FOUND', `There is no link from ${fromName} to ${toName}.`);
    await assertOwnLink(reader, viewer, link, from);
    if (link.premise) await assertMayChangePremises(reader, viewer, to);
    const { orphanIds } = await reader.orphanedWithout(
      from,
      ({ fromId, toId }) => fromId === from.id && toId === to.id,
    );
    if (orphanIds.length > 0) {
      const remedy = 'Link it elsewhere first, or delete it.';
      throw new PublicError(
        'CONFLICT',
        `Without this link the argument ${fromName} would reach no belief. ${remedy}`,
      );
    }
    await applyEvent(tx, { type: 'linkChanged', actor: viewer, from, toId: to.id, before: link });
    return given.toId;
  });
}
