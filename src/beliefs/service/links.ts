import { authorize } from '../../access/permissions.js';
import type { Call } from '../../api/call.js';
import { badInput, notFound, PublicError } from '../../common/errors.js';
import { id, object, validate } from '../../common/validation.js';
import type { Runner } from '../../neo4j/database.js';
import { saveActors } from '../../people/store/people.js';
import type { Link } from '../core/records.js';
import { createLinks, deleteLinks, linksFrom, type StoredLink } from '../store/links.js';
import { statementsById } from '../store/statements.js';
import { requireOwnLink } from './ownership.js';
import { strandedWithout } from './stranding.js';

type Ends = Pick<Link, 'fromId' | 'toId'>;

const ends = object({ fromId: id, toId: id });

async function linkBetween(runner: Runner, { fromId, toId }: Ends): Promise<StoredLink | undefined> {
  const statements = await statementsById(runner, [fromId, toId]);
  for (const end of [fromId, toId]) if (!statements.has(end)) throw notFound('statement', end);
  return (await linksFrom(runner, [fromId])).find((link) => link.toId === toId);
}

/** There is one link at most from one statement to another, so linking with the other stance turns it. */
export function linkStatements(call: Call, { fromId, toId, stance }: Link): Promise<string> {
  const viewer = authorize(call.viewer, 'linkStatements');
  validate(ends, { fromId, toId });
  if (fromId === toId) throw badInput('toId', 'must differ from fromId: nothing bears on itself');
  return call.write(async (write) => {
    const existing = await linkBetween(write, { fromId, toId });
    if (existing?.stance === stance) return toId;
    if (existing) {
      await requireOwnLink(write, viewer, existing);
      await deleteLinks(write, [existing]);
    }
    await saveActors(write, viewer);
    await createLinks(write, [{ fromId, toId, stance, authorId: viewer.id }]);
    write.touch([fromId, toId]);
    return toId;
  });
}

export function unlinkStatements(call: Call, { fromId, toId }: Ends): Promise<string> {
  const viewer = authorize(call.viewer, 'unlinkStatements');
  validate(ends, { fromId, toId });
  return call.write(async (write) => {
    const link = await linkBetween(write, { fromId, toId });
    const [from, to] = [JSON.stringify(fromId), JSON.stringify(toId)];
    if (!link) throw new PublicError('NOT_FOUND', `There is no link from ${from} to ${to}.`);
    await requireOwnLink(write, viewer, link);
    const stranded = await strandedWithout(
      write,
      [fromId],
      (each) => each.fromId === fromId && each.toId === toId,
    );
    if (stranded.length > 0) {
      const remedy = 'Link it elsewhere first, or delete it.';
      throw new PublicError(
        'CONFLICT',
        `Without this link the argument ${from} would reach no belief. ${remedy}`,
      );
    }
    await deleteLinks(write, [link]);
    return toId;
  });
}
