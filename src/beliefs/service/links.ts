import { authorize } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { Call } from '../../api/call.js';
import { badInput, PublicError } from '../../common/errors.js';
import { id, object, validate } from '../../common/validation.js';
import type { Write } from '../../neo4j/write.js';
import { saveActors } from '../../people/store/people.js';
import type { Link, Stance } from '../core/records.js';
import { logChanges } from '../store/changes.js';
import { moves } from '../store/deeds.js';
import { createLinks, deleteLinks, linksFrom, type StoredLink } from '../store/links.js';
import type { StoredStatement } from '../store/nodes.js';
import { refuseCopy } from './copies.js';
import { existingStatement } from './lookups.js';
import { requireOwnLink } from './ownership.js';
import { strandedWithout } from './stranding.js';

type Ends = Pick<Link, 'fromId' | 'toId'>;

interface Place {
  from: StoredStatement;
  toId: string;
  link?: StoredLink;
}

const ends = object({ fromId: id, toId: id });

async function placeOf(write: Write, viewer: Viewer, given: Ends): Promise<Place> {
  const from = await existingStatement(write, viewer, given.fromId);
  const { id: toId } = await existingStatement(write, viewer, given.toId);
  return { from, toId, link: (await linksFrom(write, [from.id])).find((link) => link.toId === toId) };
}

/** Puts a link with the stance, or none, in the place of what is there. */
async function relink(
  write: Write,
  viewer: Viewer,
  { from, toId, link }: Place,
  stance?: Stance,
): Promise<void> {
  const fromId = from.id;
  const [before, after] = [link?.stance, stance].map((each) => each && { fromId, toId, stance: each });
  await saveActors(write, viewer);
  if (before) await deleteLinks(write, [before]);
  if (after) await createLinks(write, [{ ...after, authorId: viewer.id }]);
  await logChanges(write, viewer, [
    { kind: after ? 'LINKED' : 'UNLINKED', statementId: fromId, placeIds: [fromId, toId], before, after },
  ]);
  write.touch(from.held ? [fromId] : [fromId, toId]);
  moves.post(write, [{ personId: viewer.id, statementId: fromId }]);
}

/** There is one link at most from one statement to another, so linking with the other stance turns it. */
export function linkStatements(call: Call, { fromId, toId, stance }: Link): Promise<string> {
  const viewer = authorize(call.viewer, 'linkStatements');
  validate(ends, { fromId, toId });
  return call.write(async (write) => {
    const place = await placeOf(write, viewer, { fromId, toId });
    if (place.from.id === place.toId)
      throw badInput('toId', 'must differ from fromId: nothing bears on itself');
    if (place.link?.stance === stance) return toId;
    if (place.link) await requireOwnLink(write, viewer, place.link);
    else await refuseCopy(write, viewer, place.from, [place.toId]);
    await relink(write, viewer, place, stance);
    return toId;
  });
}

export function unlinkStatements(call: Call, { fromId, toId }: Ends): Promise<string> {
  const viewer = authorize(call.viewer, 'unlinkStatements');
  validate(ends, { fromId, toId });
  return call.write(async (write) => {
    const place = await placeOf(write, viewer, { fromId, toId });
    const { link } = place;
    const [from, to] = [JSON.stringify(fromId), JSON.stringify(toId)];
    if (!link) throw new PublicError('NOT_FOUND', `There is no link from ${from} to ${to}.`);
    await requireOwnLink(write, viewer, link);
    const isGone = (each: Link): boolean => each.fromId === link.fromId && each.toId === link.toId;
    if ((await strandedWithout(write, [link.fromId], isGone)).stranded.length > 0) {
      const remedy = 'Link it elsewhere first, or delete it.';
      throw new PublicError(
        'CONFLICT',
        `Without this link the argument ${from} would reach no belief. ${remedy}`,
      );
    }
    await relink(write, viewer, place);
    return toId;
  });
}
