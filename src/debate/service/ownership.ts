// A contributor may change their own work until another person has built on it. A moderator may change anyone's.

import { forbidden, may } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { byId } from '../../common/collections.js';
import type { PublicError } from '../../common/errors.js';
import { reachable } from '../../common/graph.js';
import type { QueryRunner } from '../../db/database.js';
import type { GraphView } from '../../db/views.js';
import { downwards, upwards } from '../model/topology.js';
import { reviewedByOthers } from '../store/evidence.js';
import type { StoredLink } from '../store/links.js';
import { neighbourhoods } from '../store/neighbourhoods.js';
import type { StoredEvidence, StoredStatement } from '../store/nodes.js';
import { takenUp } from '../store/statements.js';
import { walk } from '../store/walks.js';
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

/**
 * Whether each of a person's statements is taken up. A premise is part of its argument, so it also is once that
 * argument is, or if that argument is somebody else's. Another's held argument does not count, as it must stay hidden.
 */
async function takenUpWithArguments(
  view: GraphView,
  ids: readonly string[],
  personId: string,
): Promise<Map<string, boolean>> {
  const premises = (await neighbourhoods(view, ids)).filter(({ targets }) =>
    targets.some(({ premise }) => premise),
  );
  const above = await walk(
    view,
    premises.map(({ id }) => id),
    'up',
  );
  const seen = byId(
    above.map(({ node }) => node).filter(({ held, authorId }) => !held || authorId === personId),
  );
  const links = above
    .flatMap(({ targets }) => targets)
    .filter(({ premise, toId }) => premise && seen.has(toId));
  const involvedIds = [...reachable(ids, upwards(links))];
  const direct = await takenUp(view, involvedIds, personId);
  const isOthers = (id: string): boolean => seen.has(id) && seen.get(id)?.authorId !== personId;
  const fixed = reachable(
    involvedIds.filter((id) => direct.get(id) === true || isOthers(id)),
    downwards(links),
  );
  return new Map(ids.map((id) => [id, fixed.has(id)]));
}

async function anyTakenUp(view: GraphView, ids: string[], viewer: Viewer): Promise<boolean> {
  return [...(await takenUpWithArguments(view, ids, viewer.id)).values()].includes(true);
}

export function requireOwnStatements(
  view: GraphView,
  viewer: Viewer,
  statements: StoredStatement[],
): Promise<void> {
  const ids = statements.map(({ id }) => id);
  return requireOwn(viewer, 'statement', statements, () => anyTakenUp(view, ids, viewer));
}

/** Adding or removing a premise changes what an argument claims, so it takes the right to edit that argument. */
export async function requireSayInPremises(
  view: GraphView,
  viewer: Viewer,
  argument: StoredStatement,
): Promise<void> {
  if (await mayEdit(viewer, argument, () => anyTakenUp(view, [argument.id], viewer))) return;
  throw forbidden(
    'Only someone who may edit an argument may add or remove its premises: a moderator, or its author until ' +
      'another person has built on it.',
  );
}

/** Nobody replies to a link as such. That of one's own statement is part of what others have replied to. */
export function requireOwnLink(view: GraphView, viewer: Viewer, link: StoredLink): Promise<void> {
  return requireOwn(
    viewer,
    'link',
    [link],
    async () =>
      (await existingStatement(view, viewer, link.fromId)).authorId === viewer.id &&
      anyTakenUp(view, [link.fromId], viewer),
  );
}

export function requireOwnEvidence(
  runner: QueryRunner,
  viewer: Viewer,
  evidence: StoredEvidence,
): Promise<void> {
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

async function mayEdit(
  viewer: Viewer,
  { authorId }: StoredStatement,
  isTakenUp: () => Promise<boolean | undefined>,
): Promise<boolean> {
  if (may(viewer, 'moderate')) return true;
  return may(viewer, 'updateStatement') && authorId === viewer.id && !(await isTakenUp());
}

export async function viewerCanEdit(
  { viewer, view }: RequestContext,
  statement: StoredStatement,
): Promise<boolean> {
  if (!viewer) return false;
  return mayEdit(viewer, statement, () => view.load(takenUpWithArguments, statement.id, viewer.id));
}
