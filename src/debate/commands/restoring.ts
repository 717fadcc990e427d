import { authorize, forbidden, may } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { required } from '../../common/collections.js';
import { PublicError } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import type { Page, PageRequest } from '../../common/paging.js';
import { id as anId, validate } from '../../common/validation.js';
import { type DebateReader, type Deletion, readerIn, readerOf, type Restorable } from '../reader.js';
import { applyEvent } from '../writer.js';
import { assertMayChangePremises, assertNoCopy } from './rules.js';

function conflict(id: string, cause: string): PublicError {
  return new PublicError('CONFLICT', `The statement ${JSON.stringify(id)} cannot be restored: ${cause}.`);
}

async function assertIdsAreFree(reader: DebateReader, deletion: Deletion): Promise<void> {
  const [takenId] = [
    ...(await reader.takenIds(deletion.statementIds)).keys(),
    ...(await reader.takenEvidenceIds(deletion.evidenceIds)).keys(),
  ];
  if (takenId !== undefined)
    throw conflict(deletion.statementId, `the id ${JSON.stringify(takenId)} has been taken again`);
}

/** An argument that bore on several statements comes back as long as one of them is there. */
async function assertHasPlace(reader: DebateReader, viewer: Viewer, deletion: Deletion): Promise<void> {
  const { statementId: id, kind, text, hadTargets } = deletion;
  const targets = await reader.findAll(deletion.targets.map(({ toId }) => toId));
  if (kind === 'ARGUMENT' && hadTargets && targets.size === 0)
    throw conflict(id, 'what it bore on is gone. Restore that first');
  if (may(viewer, 'moderate')) return;
  // Otherwise deleting and restoring would be a way around the rules for writing it now.
  await assertNoCopy(reader, { id, text }, await reader.reasonTexts([...targets.values()]));
  for (const { toId, premise } of deletion.targets)
    if (premise && targets.has(toId)) await assertMayChangePremises(reader, viewer, required(targets, toId));
}

/** Undoes the latest delete of a statement. */
export function restoreStatement(context: RequestContext, id: string): Promise<string> {
  const viewer = authorize(context.viewer, 'restoreStatement');
  validate(anId, id, 'id');
  return context.write(async (tx) => {
    const reader = readerIn(tx, viewer);
    const deletion = await reader.deletionOf(id);
    if (!deletion) {
      const when = `in the last ${LIMITS.restoreDays} days`;
      throw new PublicError(
        'NOT_FOUND',
        `No statement with the id ${JSON.stringify(id)} was deleted ${when}.`,
      );
    }
    if (deletion.actorId !== viewer.id && !may(viewer, 'moderate'))
      throw forbidden('Only a moderator may restore what another person has deleted.');
    if (deletion.statementId !== id)
      throw conflict(id, `it went with ${JSON.stringify(deletion.statementId)}. Restore that one`);
    await assertIdsAreFree(reader, deletion);
    await assertHasPlace(reader, viewer, deletion);
    await applyEvent(tx, { type: 'statementsRestored', actor: viewer, id, sequence: deletion.sequence });
    return id;
  });
}

export function listRestorable(context: RequestContext, request: PageRequest): Promise<Page<Restorable>> {
  authorize(context.viewer, 'deletedStatements');
  return readerOf(context).restorable(request);
}
