// A contributor may change their own work until another person has built on it. A moderator may change anyone's.

import { forbidden, may } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { Call } from '../../api/call.js';
import type { PublicError } from '../../common/errors.js';
import type { Runner } from '../../neo4j/database.js';
import { reviewedByOthers } from '../store/evidence.js';
import type { StoredLink } from '../store/links.js';
import type { StoredEvidence, StoredStatement } from '../store/nodes.js';
import { takenUp } from '../store/statements.js';
import { existingStatement } from './lookups.js';

type Subject = 'statement' | 'link' | 'evidence';

async function requireOwn(
  viewer: Viewer,
  subject: Subject,
  works: readonly { authorId?: string }[],
  isTakenUp: () => Promise<boolean>,
): Promise<void> {
  if (may(viewer, 'moderate')) return;
  if (works.some(({ authorId }) => authorId !== viewer.id)) {
    throw forbidden(`Only a moderator may change or remove another person's ${subject}.`);
  }
  if (await isTakenUp()) {
    throw forbidden(
      `Another person has built on this ${subject}, by a reply, link, vote, review or hold, so only a moderator may change it.`,
    );
  }
}

async function anyTakenUp(runner: Runner, ids: string[], viewer: Viewer): Promise<boolean> {
  return [...(await takenUp(runner, ids, viewer.id)).values()].includes(true);
}

export function requireOwnStatements(
  runner: Runner,
  viewer: Viewer,
  statements: StoredStatement[],
): Promise<void> {
  const ids = statements.map(({ id }) => id);
  return requireOwn(viewer, 'statement', statements, () => anyTakenUp(runner, ids, viewer));
}

/** Nobody replies to a link as such. That of one's own statement is part of what others have replied to. */
export function requireOwnLink(runner: Runner, viewer: Viewer, link: StoredLink): Promise<void> {
  return requireOwn(
    viewer,
    'link',
    [link],
    async () =>
      (await existingStatement(runner, viewer, link.fromId)).authorId === viewer.id &&
      anyTakenUp(runner, [link.fromId], viewer),
  );
}

export function requireOwnEvidence(runner: Runner, viewer: Viewer, evidence: StoredEvidence): Promise<void> {
  return requireOwn(viewer, 'evidence', [evidence], () => reviewedByOthers(runner, evidence.id, viewer.id));
}

/** The error to give someone who would vote on, rate or review their own work. */
export function refusalOfOwnWork(
  viewer: Viewer,
  { authorId }: { authorId?: string },
): PublicError | undefined {
  const refused = authorId === viewer.id && !may(viewer, 'moderate');
  return refused
    ? forbidden('A contributor may vote on, rate and review only what others wrote.')
    : undefined;
}

export async function viewerCanEdit({ viewer, reader }: Call, statement: StoredStatement): Promise<boolean> {
  if (may(viewer, 'moderate')) return true;
  if (!viewer || !may(viewer, 'updateStatement') || statement.authorId !== viewer.id) return false;
  return !(await reader.load(takenUp, statement.id, viewer.id));
}
